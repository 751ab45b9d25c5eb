import { CALLS } from "./calls";
import { COMPLETENESS } from "./completeness";
import { CONDITIONS } from "./conditions";
import type { Examples } from "./example";
import { LOOPS } from "./loops";
import { NAMES } from "./names";
import { NULLS } from "./nulls";
import { READABILITY } from "./readability";
import { STATEMENTS } from "./statements";
import { VALUES } from "./values";

/** By the name of the check. They run as tests, and they are shown on its page. */
export const EXAMPLES: Record<string, Examples> = {
  ...CONDITIONS,
  ...LOOPS,
  ...STATEMENTS,
  ...VALUES,
  ...NULLS,
  ...NAMES,
  ...CALLS,
  ...COMPLETENESS,
  ...READABILITY,
};
