import { z } from "zod";
import { isUnder, keyOf, type Request, requestSchema, type Run } from "./results";

/** A folder or a change that someone has asked about. Its analysis is kept current. */
export const scopeSchema = z.object({
  request: requestSchema,
  /** The numbers of the run that asked, and of the last one. */
  askedAt: z.int(),
  lookedAt: z.int(),
  /** Changes in which nothing was found are not looked at again. */
  isIdle: z.boolean(),
});

export type Scope = z.infer<typeof scopeSchema>;

const MAX_SCOPES = 20;

export function scopeOf(scopes: readonly Scope[], request: Request): Scope | undefined {
  return scopes.find((scope) => keyOf(scope.request) === keyOf(request));
}

/** Whether the user has asked about other changes since, so that this run has nothing to say any more. */
export function isOvertaken(scopes: readonly Scope[], run: Run): boolean {
  if (run.kind !== "changes") return false;
  const scope = scopeOf(scopes, run);
  if (!scope) return run.isBackground;
  const isOfOthers = scope.request.changes !== run.changes || scope.request.uri !== run.uri;
  return run.number < scope.askedAt || (run.isBackground && isOfOthers);
}

export function withRun(scopes: readonly Scope[], run: Run, hasFindings: boolean): Scope[] {
  const { job, kind, uri, changes, number } = run;
  const own = scopeOf(scopes, run);
  const lookedAt = Math.max(number, own?.lookedAt ?? 0);
  if (run.isBackground) return scopes.map((scope) => (scope === own ? { ...scope, lookedAt } : scope));
  const others = scopes.filter((scope) => scope !== own);
  const request = { job, kind, uri, changes };
  if (kind === "changes") return [...others, { request, askedAt: number, lookedAt: number, isIdle: !hasFindings }];
  if (kind !== "folder" || !uri || others.some((scope) => covers(scope, job, uri))) return [...scopes];
  const added = { request, askedAt: number, lookedAt, isIdle: false };
  const isInside = ({ request: other }: Scope) => other.kind === "folder" && covers(added, other.job, other.uri ?? "");
  return [...others.filter((scope) => !isInside(scope)), added].slice(-MAX_SCOPES);
}

export function covers({ request }: Scope, job: Request["job"], uri: string): boolean {
  return request.kind === "folder" && request.job === job && isUnder(uri, request.uri);
}
