import type { Span } from "../core/document";
import type { ReviewCategory, Severity } from "../findings/report";
import type { SyntaxNode } from "../languages/syntax";
import type { Language } from "../languages";
import type { Kind } from "../languages/description";
import type { SourceTree } from "./tree/source";

/** What a check's findings and its page say about it. */
export interface CheckInfo {
  name: string;
  category: ReviewCategory;
  severity: Severity;
  title: string;
  /** What it reports, and what it leaves alone. In Markdown. */
  description: string;
  advice: string;
  /** By default, all. */
  languages?: Language[];
  /** The compiler reports it, and so the editor does. */
  skipsTypeScript?: boolean;
  /** Tests do this on purpose. */
  skipsTests?: boolean;
}

export interface CodeCheck extends CheckInfo {
  on: Kind[];
  find(node: SyntaxNode, source: SourceTree): Problem | Problem[] | undefined;
}

export interface Problem {
  at: Span;
  /** Quotes code only through `SourceTree.show`, which masks it. */
  explanation: string;
  /** For the text `at`, where the fix needs no judgement. */
  replacement?: string;
}

export function ruleOf({ category, name }: CheckInfo): string {
  return `${category}/${name}`;
}
