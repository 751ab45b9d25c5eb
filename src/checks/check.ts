import type { Span } from "../core/document";
import type { Confidence, FindingDraft, ReviewCategory, Severity } from "../findings/report";
import type { SyntaxNode } from "../languages/syntax";
import type { Language } from "../languages";
import type { Kind } from "../languages/description";
import type { SourceTree } from "./tree/source";

/** What a check's findings and its page say about it. */
export interface CheckInfo {
  name: string;
  category: ReviewCategory;
  severity: Severity;
  /** By default, high. */
  confidence?: Confidence;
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
  /** The `file` is the root of the tree. */
  on: (Kind | "file")[];
  find(node: SyntaxNode, source: SourceTree): Problem | Problem[] | undefined;
}

export interface Problem {
  at: Span;
  /** Quotes code only through `SourceTree.show`, which masks it. */
  explanation: string;
  /** For the text `at`, where the fix needs no judgement. */
  replacement?: string;
  /** What else must hold, which only the rest of the program can tell. */
  premise?: Premise;
}

export type Premise =
  /** The call's function has a `return` that gives null. */
  | { kind: "givesNull"; call: Span; isAwaited: boolean }
  | { kind: "isMethod"; member: Span }
  /** No other file defines the name for all, or takes it to be so defined. */
  | { kind: "isNoGlobal"; name: string; alsoNeeds?: "wholeFile" | "importElsewhere" };

/** It becomes a finding if its premise holds. */
export interface Suspicion {
  draft: FindingDraft<ReviewCategory>;
  premise: Premise;
}

export interface CheckResults {
  drafts: FindingDraft<ReviewCategory>[];
  suspicions: Suspicion[];
}

export function ruleOf({ category, name }: CheckInfo): string {
  return `${category}/${name}`;
}
