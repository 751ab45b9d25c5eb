import type { Document } from "../core/document";
import { dialectOf } from ".";
import type { Description } from "./description";
import { csharp } from "./csharp/description";
import { go } from "./go/description";
import { java } from "./java/description";
import { javascript } from "./javascript/description";
import { php } from "./php/description";
import { python } from "./python/description";
import { ruby } from "./ruby/description";

export interface ReviewDialect {
  grammar: string;
  description: Description;
}

const BY_GRAMMAR: Record<string, Description> = {
  javascript,
  typescript: javascript,
  tsx: javascript,
  python,
  java,
  go,
  php,
  "c-sharp": csharp,
  ruby,
};

export function reviewDialectOf(document: Document): ReviewDialect | undefined {
  if (document.extension === ".erb") return undefined;
  const grammar = dialectOf(document)?.grammar ?? "";
  const description = BY_GRAMMAR[grammar];
  return description && { grammar, description };
}
