// Which files may use another, judged by names alone. That is quick, needs no parser, and errs toward too many.
import { dialectOf, FRONT_ENDS, type Language } from "../languages";
import type { FrontEnd } from "../languages/language";
import type { Document } from "../core/document";

const IMPORT_LINE = /^.*\b(?:import|from|require|require_relative|require_once|include|include_once)\b.*$/gm;
const CAPITALIZED_WORD = /\b\p{Lu}[\p{L}\d_]+/gu;

export function alwaysImports(language: Language): boolean {
  return FRONT_ENDS[language].fileModules !== undefined;
}

const knownMentions = new WeakMap<Document, Set<string>>();

/** Those of the candidates that name one of the used files. */
export function likelyUsersOf(used: readonly Document[], candidates: readonly Document[]): Document[] {
  const names = used.flatMap(namesOf);
  return candidates.filter((candidate) => {
    const mentions = knownMentions.get(candidate) ?? new Set(mentionsIn(candidate));
    knownMentions.set(candidate, mentions);
    return names.some((name) => mentions.has(name));
  });
}

export function mentionsIn(document: Document): string[] {
  const { text, path } = document;
  const { fileModules, packagesNamedIn } = frontEndOf(document);
  const imported = (text.match(IMPORT_LINE) ?? []).join("\n").match(/[\p{L}\d_$-]+/gu) ?? [];
  if (fileModules) return imported.map(comparable);
  // Elsewhere a class of the same package is used with no import.
  return [...imported, ...(packagesNamedIn?.(text, path) ?? []), ...(text.match(CAPITALIZED_WORD) ?? [])].map(
    comparable,
  );
}

/** What another file would call this one. */
export function namesOf(document: Document): string[] {
  const { fileModules, companions } = frontEndOf(document);
  const [name = "", ...folders] = document.path.split("/").reverse();
  const stem = name.split(".")[0] ?? "";
  const standsForFolder = companions !== undefined || fileModules?.endings.includes(`/${name}`);
  const folderNames = standsForFolder ? folders.slice(0, /^(src|lib)$/.test(folders[0] ?? "") ? 2 : 1) : [];
  const interfaces = /\bclass\s[^{]*?\bimplements\s([^{]*)/.exec(document.text)?.[1]?.match(/\w+/g) ?? [];
  return [stem, ...folderNames, ...interfaces].map(comparable);
}

function frontEndOf(document: Document): Partial<FrontEnd> {
  const language = dialectOf(document)?.language;
  return language ? FRONT_ENDS[language] : {};
}

function comparable(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, "");
}
