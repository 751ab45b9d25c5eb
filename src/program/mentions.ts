// Which files may use another, judged by names alone. That is quick, needs no parser, and errs toward too many.
import { posix } from "node:path";
import { dialectOf } from "../languages";
import type { Document } from "../core/document";

const IMPORT_LINE = /^.*\b(?:import|from|require|require_relative|require_once|include|include_once)\b.*$/gm;
const LANGUAGES_THAT_ALWAYS_IMPORT = new Set(["javascript", "python"]);

export function alwaysImports(language: string | undefined): boolean {
  return LANGUAGES_THAT_ALWAYS_IMPORT.has(language ?? "");
}

export function mentionsIn(document: Document): string[] {
  const { text, path, extension } = document;
  const imported = (text.match(IMPORT_LINE) ?? []).join("\n").match(/[\p{L}\d_$-]+/gu) ?? [];
  if (alwaysImports(dialectOf(document)?.language)) return imported.map(comparable);
  // Elsewhere a class of the same package is used with no import, and in Go any name of the same folder.
  const packages =
    extension === ".go" ? [posix.basename(posix.dirname(path)), ...(text.match(/\w+(?="$)/gm) ?? [])] : [];
  return [...imported, ...packages, ...(text.match(/\b\p{Lu}[\p{L}\d_]+/gu) ?? [])].map(comparable);
}

/** What another file would call this one. */
export function namesOf({ path, text, extension }: Document): string[] {
  const [name = "", ...folders] = path.split("/").reverse();
  const stem = name.split(".")[0] ?? "";
  const standsForFolder = stem === "index" || stem === "__init__" || extension === ".go";
  const folderNames = standsForFolder ? folders.slice(0, /^(src|lib)$/.test(folders[0] ?? "") ? 2 : 1) : [];
  const interfaces = /\bclass\s[^{]*?\bimplements\s([^{]*)/.exec(text)?.[1]?.match(/\w+/g) ?? [];
  return [stem, ...folderNames, ...interfaces].map(comparable);
}

function comparable(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, "");
}
