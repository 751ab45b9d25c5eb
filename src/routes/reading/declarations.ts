// What the project's own file says that a name checks.
import type { Value } from "../../flow/state/value";

import type { LibraryGuard } from "../../rules/access/libraryGuards";
import { matchesPattern } from "../../rules/pattern";
import type { Declarations } from "../../rules/schema";

/** `holder` is the name that is written before it. */
export function declaredCheck(
  declarations: Declarations,
  holder: string,
  name: string,
  { apis }: Value,
): LibraryGuard | undefined {
  const { authentication = [], authorization = [] } = declarations;
  if (authentication.length + authorization.length === 0) return undefined;
  const names = [`~.${name}`, `~.${holder}.${name}`, ...apis.map(({ path }) => path)];
  const isAmong = (patterns: string[]): boolean =>
    patterns.some((pattern) => names.some((each) => matchesPattern(pattern, each)));
  return isAmong(authorization) ? "right" : isAmong(authentication) ? "identity" : undefined;
}
