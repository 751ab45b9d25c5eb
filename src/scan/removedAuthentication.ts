import type { Document } from "../core/document";
import { oneLine, shorten } from "../core/text";
import type { EntryPoint } from "../host/analyze";
import { pairByKey } from "../findings/fingerprint";
import type { FindingDraft, ScanCategory } from "../findings/report";
import type { FileChange } from "../workspace/git/fileChanges";
import type { MaskedView } from "../workspace/maskedView";
import type { LineRange } from "../workspace/target";

const REMOVED_AUTHENTICATION = "changes/removed-authentication";

/**
 * Routes that had an authentication check in the base and have none now. No rule can say that a route needs one, but
 * its history can.
 */
export async function removedAuthentication(
  files: readonly FileChange[],
  before: readonly EntryPoint[],
  after: readonly EntryPoint[],
  view: MaskedView,
): Promise<FindingDraft<ScanCategory>[]> {
  const drafts: FindingDraft<ScanCategory>[] = [];
  const addedNames = new Set(files.flatMap((file) => namesChangedIn(file).added));
  for (const file of files) {
    const routes = (all: readonly EntryPoint[], path?: string) =>
      all.filter((each) => each.path === path && each.route);
    const [had, has] = [routes(before, file.before?.path), routes(after, file.after.path)];
    const routeOf = ({ route = "" }: EntryPoint) => route;
    const [guarded, open] = [
      had.filter((each) => each.hasAuthentication),
      has.filter((each) => !each.hasAuthentication),
    ];
    const wasOpen = new Set(had.filter((each) => !each.hasAuthentication).map(routeOf));
    const opened = [...pairByKey(open, guarded, routeOf, routeOf).keys()].filter((each) => !wasOpen.has(routeOf(each)));
    if (opened.length === 0) continue;

    // A check that was renamed, replaced or moved elsewhere may only have left the analysis's sight.
    const { removed, replaced } = namesChangedIn(file);
    if (!removed.some((name) => !addedNames.has(name) && !replaced.includes(name))) continue;
    const document = await view.of(file.after);
    drafts.push(...opened.map((entryPoint) => draftFor(document, entryPoint)));
  }
  return drafts;
}

/** Whether `removedAuthentication` could find anything, whatever the base had. */
export function mayHaveLostAuthentication(files: readonly FileChange[], after: readonly EntryPoint[]): boolean {
  const withOpenRoutes = new Set(after.flatMap((each) => (each.route && !each.hasAuthentication ? each.path : [])));
  return files.some((file) => withOpenRoutes.has(file.after.path) && namesChangedIn(file).removed.length > 0);
}

function namesChangedIn({ before, after, hunks }: FileChange): Record<"added" | "removed" | "replaced", string[]> {
  const changes = hunks.map((hunk) => {
    const [old, current] = [namesIn(before, hunk.before), namesIn(after, hunk.after)];
    return {
      added: [...current].filter((name) => !old.has(name)),
      removed: [...old].filter((name) => !current.has(name)),
    };
  });
  return {
    added: changes.flatMap(({ added }) => added),
    removed: changes.flatMap(({ removed }) => removed),
    replaced: changes.flatMap(({ added, removed }) => (added.length > 0 ? removed : [])),
  };
}

function namesIn(document: Document | undefined, { first, last }: LineRange): Set<string> {
  return new Set(document?.text.slice(document.lineStart(first), document.lineStart(last + 1)).match(/[\w$]+/g));
}

function draftFor(document: Document, { start, route = "" }: EntryPoint): FindingDraft<ScanCategory> {
  const line = document.lineAt(start);
  const indentation = document.lineText(line).search(/\S/);
  return {
    category: "authAndSession",
    rule: REMOVED_AUTHENTICATION,
    title: "Authentication check removed",
    explanation: `Before this change, ${shorten(oneLine(route), 100)} checked who was calling. Now it answers anyone.`,
    severity: "high",
    confidence: "medium",
    origin: "analysis",
    location: document.locate(document.lineStart(line) + indentation, document.lineEnd(line)),
    cwe: 306,
    owasp: "A07:2025 Authentication Failures",
    fix: { description: "Put the check back, unless the route is meant to be public." },
  };
}
