import { fence, shorten } from "../core/text";
import type { EntryPoint } from "../host/analyze";
import type { ScanCategory } from "../findings/report";
import { describeProblemClaims } from "../investigate/claims";
import { type Part, presentPart } from "../investigate/parts";
import { touches } from "../workspace/git/hunks";
import type { LineRange } from "../workspace/target";
import type { Edit } from "../findings/edits";
import { overlaps } from "./readingOrder";
import { type BriefedRoute, describeRoutes } from "./routes/briefing";

const MEANINGS: Record<ScanCategory, string> = {
  accessControl: "a missing permission or ownership check, or a path or address that a user controls",
  dataProtection: "exposed data or weak cryptography",
  injection: "input that becomes a query, a command, code or markup",
  authAndSession: "missing authentication, or weak sign-in, tokens or sessions",
  configuration: "an unsafe setting",
  apiSecurity: "unchecked input or a logic flaw in an endpoint",
};

export const SCAN_SYSTEM = `You audit code for security flaws. Report a flaw only if the code shown lets an attacker do something, and say what. Do not report general hardening advice.

Of each function that answers a client, ask:
- Does it change or reveal private data without checking who is calling? Pages that are public by nature, such as sign-in, need no check.
- Does it fetch or change a record by an id from the request without checking that the caller owns it or has the role for it?
- Can its logic be abused: a price, amount, role or state taken from the client, a step skipped, a failed check that does not stop the request?
A check may stand in middleware or a helper that you cannot see. If the code points to one, do not report it missing.

${describeProblemClaims(MEANINGS)}`;

/** What is known of a file besides its text. */
export interface Briefing {
  isAnalyzed: boolean;
  entryPoints: readonly EntryPoint[];
  routes: readonly BriefedRoute[];
  /** Their earlier text is masked. */
  edits?: readonly Edit[];
}

const MAX_LISTED = 15;
const MAX_REMOVED_LENGTH = 1500;

/** `routeTokens` is the room for what is said of the routes. */
export function scanPrompt(part: Part, briefing: Briefing, routeTokens: number): string {
  const { document, start, end } = part;
  const { isAnalyzed, routes, edits } = briefing;
  const sections = [
    presentPart(part),
    describeRoutes(routes, { path: document.path, start, end }, (offset) => document.lineAt(offset), routeTokens),
    describeEntryPoints(part, briefing),
    isAnalyzed && "Data-flow rules have checked this file for injection. Look first for what rules cannot see.",
    edits && describeEdits(part, edits),
  ];
  return sections.filter(Boolean).join("\n\n");
}

/** Those that are no route of the map, such as a tool or a socket's listener. */
function describeEntryPoints(part: Part, { entryPoints, routes }: Briefing): string | false {
  const lines = entryPoints
    .filter((entryPoint) => overlaps(entryPoint, { start: part.start + 1, end: part.end - 1 }))
    .filter((entryPoint) => !routes.some(({ handler }) => overlaps(handler, entryPoint)))
    .slice(0, MAX_LISTED)
    .map(({ start }) => part.document.lineAt(start));
  return lines.length > 0 && `Other functions that answer clients start at lines ${lines.join(", ")}.`;
}

function describeEdits({ document, start, end }: Part, edits: readonly Edit[]): string {
  const here = edits.filter((edit) => touches(edit, { first: document.lineAt(start), last: document.lineAt(end) }));
  const range = ({ first, last }: LineRange) => (first === last ? `${first}` : `${first} to ${last}`);
  const added = here.flatMap(({ after, newLines }) => (newLines.length > 0 ? [range(after)] : []));
  const removed = here.flatMap(({ before, after, beforeDocument: old, hasRemoved }) => {
    const text = old?.text.slice(old.lineStart(before.first), old.lineEnd(before.last));
    return hasRemoved && text ? [`At line ${after.first}:\n${text}`] : [];
  });
  return [
    "Report only flaws that the latest change brought, and quote code that is still there.",
    added.length > 0 && `It wrote lines ${added.slice(0, MAX_LISTED).join(", ")}.`,
    removed.length > 0 && `It removed:\n${fence(shorten(removed.join("\n"), MAX_REMOVED_LENGTH))}`,
  ]
    .filter(Boolean)
    .join("\n");
}
