// Which route of the head is which of the base, and what a change did to its guards.
import type { Document } from "../../core/document";
import { pairByKey } from "../../findings/fingerprint";
import { routeLabel } from "../../findings/routes";
import type { Guard, MappedRoute } from "../../routes/route";
import type { Place } from "../../rules/detection";
import type { FileChange } from "../../workspace/git/fileChanges";
import { lineBefore, touches } from "../../workspace/git/hunks";

export interface RouteChange {
  after: MappedRoute;
  /** Absent for a route that was added. */
  before?: MappedRoute;
  lost: Guard[];
  gained: Guard[];
}

/** The routes that were added, or whose path, access, guards or handler changed. */
export function compareRoutes(
  base: readonly MappedRoute[],
  head: readonly MappedRoute[],
  files: readonly FileChange[],
): RouteChange[] {
  const changes = new Map(files.map((file) => [file.after.path, file]));
  const earlier = pairRoutes(base, head, files);
  const isEdited = (handler: Place) => {
    const file = changes.get(handler.path);
    return file?.hunks.some((hunk) => touches(hunk, linesOf(file.after, handler)));
  };
  return head.flatMap((after) => {
    const before = earlier.get(after);
    if (!before) return { after, lost: [], gained: [] };
    const [lost, gained] = [without(before.guards, after.guards), without(after.guards, before.guards)];
    const isSame =
      lost.length + gained.length === 0 &&
      before.access === after.access &&
      before.path === after.path &&
      !isEdited(after.handler);
    return isSame ? [] : { after, before, lost, gained };
  });
}

export function linesOf(document: Document, { start, end }: Place): { first: number; last: number } {
  return { first: document.lineAt(start), last: document.lineAt(end) };
}

/** By method and path, within one file first. A route that got another path is known by its handler. */
function pairRoutes(
  base: readonly MappedRoute[],
  head: readonly MappedRoute[],
  files: readonly FileChange[],
): Map<MappedRoute, MappedRoute> {
  const inBase = new Map(files.map((file) => [file.before?.path, file]));
  const inHead = new Map(files.map((file) => [file.after.path, file]));
  const pathInHead = ({ handler }: MappedRoute) => inBase.get(handler.path)?.after.path ?? handler.path;
  const lineInBase = ({ handler }: MappedRoute) => inBase.get(handler.path)?.before?.lineAt(handler.start);
  const earlierLine = ({ handler }: MappedRoute) => {
    const file = inHead.get(handler.path);
    return file && lineBefore(file.hunks, file.after.lineAt(handler.start));
  };
  type KeyOf = (route: MappedRoute) => string;
  const keys: [ofHead: KeyOf, ofBase: KeyOf][] = [
    [(route) => `${routeLabel(route)} ${route.handler.path}`, (route) => `${routeLabel(route)} ${pathInHead(route)}`],
    [routeLabel, routeLabel],
    [
      (route) => `${route.method} ${route.handler.path} ${earlierLine(route) ?? route.handler.start}`,
      (route) => `${route.method} ${pathInHead(route)} ${lineInBase(route) ?? route.handler.start}`,
    ],
  ];
  const pairs = new Map<MappedRoute, MappedRoute>();
  for (const [ofHead, ofBase] of keys) {
    const taken = new Set(pairs.values());
    const [fresh, old] = [head.filter((route) => !pairs.has(route)), base.filter((route) => !taken.has(route))];
    for (const [after, before] of pairByKey(fresh, old, ofHead, ofBase)) pairs.set(after, before);
  }
  return pairs;
}

function without(guards: readonly Guard[], others: readonly Guard[]): Guard[] {
  const keyOf = ({ checks, name, demands }: Guard) => JSON.stringify([checks, name, demands.toSorted()]);
  const known = new Set(others.map(keyOf));
  return guards.filter((guard) => !known.has(keyOf(guard)));
}
