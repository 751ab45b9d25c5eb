import type { Language } from "../../../languages";
import { CSHARP_ROUTING } from "./csharp";
import { GO_ROUTING } from "./go";
import { JAVA_ROUTING } from "./java";
import { JAVASCRIPT_ROUTING } from "./javascript";
import { PHP_ROUTING } from "./php";
import { PYTHON_ROUTING } from "./python";
import { RUBY_ROUTING } from "./ruby";
import type { Routing } from "./schema";

/** The frameworks whose routes are made by calls. Of two that fit a name, the first counts. */
export const CALLED_ROUTING: Record<Language, Routing[]> = {
  javascript: JAVASCRIPT_ROUTING,
  python: PYTHON_ROUTING,
  java: JAVA_ROUTING,
  go: GO_ROUTING,
  csharp: CSHARP_ROUTING,
  php: PHP_ROUTING,
  ruby: RUBY_ROUTING,
};
