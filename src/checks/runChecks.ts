import { contains, type Document } from "../core/document";
import type { FindingDraft, ReviewCategory } from "../findings/report";
import type { SyntaxNode } from "../languages/syntax";
import { type CodeCheck, type CheckInfo, type CheckResults, type Problem, ruleOf } from "./check";
import { CHECKS } from "./bugs";
import type { Kind } from "../languages/description";
import type { SourceTree } from "./tree/source";
import { isTestCode } from "./testCode";

export function runChecks(source: SourceTree): CheckResults {
  const { masked, language } = source;
  const isTypeScript = /^\.[cm]?tsx?$/.test(masked.extension);
  const checks = CHECKS.filter(
    (check) =>
      (check.languages?.includes(language) ?? true) &&
      !(check.skipsTypeScript && isTypeScript) &&
      !(check.skipsTests && isTestCode(masked.path)),
  );
  const checksByKind = new Map<Kind | "file" | undefined, CodeCheck[]>();
  for (const check of checks)
    for (const kind of check.on) checksByKind.set(kind, [...(checksByKind.get(kind) ?? []), check]);
  const errors = source.nodes.filter(({ type }) => type === "ERROR");
  const results: CheckResults = { drafts: [], suspicions: [] };
  const run = (check: CodeCheck, node: SyntaxNode) => {
    const problems = [check.find(node, source) ?? []].flat();
    if (problems.length === 0 || isMisread(source, node, errors)) return;
    for (const problem of problems) {
      const draft = draftOf(check, withoutSecret(problem, source), masked);
      if (problem.premise) results.suspicions.push({ draft, premise: problem.premise });
      else results.drafts.push(draft);
    }
  };
  for (const check of checksByKind.get("file") ?? []) run(check, source.root);
  for (const node of source.nodes) for (const check of checksByKind.get(source.kindOf(node)) ?? []) run(check, node);
  return results;
}

export function draftOf(check: CheckInfo, problem: Problem, masked: Document): FindingDraft<ReviewCategory> {
  return {
    category: check.category,
    rule: ruleOf(check),
    title: check.title,
    explanation: problem.explanation,
    severity: check.severity,
    confidence: check.confidence ?? "high",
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
