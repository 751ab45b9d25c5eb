import { dialectOf, dialectOfPath } from "../languages";
import type { Document } from "../core/document";
import { mentionsIn, namesOf } from "../program/mentions";
import { readOwnSources } from "../workspace/walk";
import type { Entry, Workspace } from "../workspace/workspace";

export const MAX_IMPORTERS = 40;

const MAX_DISTANCE = 3;

const knownMentions = new WeakMap<Document, Set<string>>();

/**
 * The files that may call into one, directly or not, nearest first. They are chosen by name, which is quick and errs
 * toward too many: analysis then resolves their imports exactly.
 */
export async function findImporters(
  document: Document,
  files: readonly Entry[],
  workspace: Workspace,
  signal: AbortSignal,
): Promise<{ importers: Document[]; isCapped: boolean }> {
  const language = dialectOf(document)?.language;
  const isCandidate = ({ path }: Entry) => path !== document.path && dialectOfPath(path)?.language === language;
  const candidates = language ? files.filter(isCandidate) : [];
  const waiting = new Set(await readOwnSources(workspace, candidates, signal));

  const importers: Document[] = [];
  for (let distance = 0, round = [document]; distance < MAX_DISTANCE && round.length > 0; distance += 1) {
    const names = round.flatMap(namesOf);
    const found = [...waiting].filter((file) => names.some((name) => mentionsOf(file).has(name)));
    for (const file of found) waiting.delete(file);
    const room = MAX_IMPORTERS - importers.length;
    round = found.slice(0, room);
    importers.push(...round);
    if (found.length > room) return { importers, isCapped: true };
  }
  return { importers, isCapped: false };
}

function mentionsOf(document: Document): Set<string> {
  const names = knownMentions.get(document) ?? new Set(mentionsIn(document));
  knownMentions.set(document, names);
  return names;
}
