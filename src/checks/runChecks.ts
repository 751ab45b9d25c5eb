import { contains, type Document } from "../core/document";
import type { FindingDraft, ReviewCategory } from "../findings/report";
import type { SyntaxNode } from "../languages/syntax";
import { type CodeCheck, type CheckInfo, type Problem, ruleOf } from "./check";
import { CHECKS } from "./bugs";
import type { Kind } from "../languages/description";
import type { SourceTree } from "./tree/source";
import { isTestCode } from "./testCode";

export function runChecks(source: SourceTree): FindingDraft<ReviewCategory>[] {
  const { masked, language } = source;
  const isTypeScript = /^\.[cm]?tsx?$/.test(masked.extension);
  const checks = CHECKS.filter(
    (check) =>
      (check.languages?.includes(language) ?? true) &&
      !(check.skipsTypeScript && isTypeScript) &&
      !(check.skipsTests && isTestCode(masked.path)),
  );
  const checksByKind = new Map<Kind | undefined, CodeCheck[]>();
  for (const check of checks)
    for (const kind of check.on) checksByKind.set(kind, [...(checksByKind.get(kind) ?? []), check]);
  const errors = source.nodes.filter(({ type }) => type === "ERROR");
  const drafts: FindingDraft<ReviewCategory>[] = [];
  for (const node of source.nodes) {
    for (const check of checksByKind.get(source.kindOf(node)) ?? []) {
      const found = check.find(node, source);
      if (!found || isMisread(source, node, errors)) continue;
      for (const problem of [found].flat()) drafts.push(draftOf(check, withoutSecret(problem, source), masked));
    }
  }
  return drafts;
}

export function draftOf(check: CheckInfo, problem: Problem, masked: Document): FindingDraft<ReviewCategory> {
  return {
    category: check.category,
    rule: ruleOf(check),
    title: check.title,
    explanation: problem.explanation,
    severity: check.severity,
    confidence: "high",
    origin: "analysis",
    location: masked.locate(problem.at.start, problem.at.end),
    fix: { description: check.advice, replacement: problem.replacement },
  };
}

/** Near a syntax error the tree may not be what the author meant. */
function isMisread(source: SourceTree, node: SyntaxNode, errors: readonly SyntaxNode[]): boolean {
  const around = source.enclosing(node, "function") ?? source.enclosing(node, "block") ?? node;
  return errors.some((error) => contains(around, error) || contains(error, node));
}

/** A replacement is made from the real text, so one that spans a secret would show it. */
function withoutSecret(problem: Problem, { root, masked }: SourceTree): Problem {
  const { start, end } = problem.at;
  return root.text.slice(start, end) === masked.text.slice(start, end)
    ? problem
    : { ...problem, replacement: undefined };
}
