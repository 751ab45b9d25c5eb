import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { isAsync, isDecorated, ownCalleesOf } from "../tree/callees";
import { assignmentOf, invocationOf, isWritten } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { isCondition, isDiscarded, isTried } from "../tree/statements";

export const missingAwait: CodeCheck = {
  name: "missing-await",
  category: "completeness",
  severity: "medium",
  title: "An asynchronous call is not awaited",
  description: `The file calls one of its own \`async\` functions and tests the promise as if it were the result, or
drops it; or an \`async\` function hands \`forEach\` a callback that awaits. In JavaScript and C#, a dropped call is
reported only inside an \`async\` function, and not when the callee catches its own errors, a comment stands
beside it, or it only reloads state that the caller does not go on to use.`,
  advice: "Await the call. If it is meant to run in the background, handle its failure and say so.",
  languages: ["javascript", "python", "csharp"],
  on: ["call"],
  find(node, source) {
    const caller = source.enclosing(node, "function");
    const canAwait = caller !== undefined && isAsync(caller);
    if (canAwait && awaitsInForEach(source, node)) {
      const explanation =
        "`forEach` does not wait for its callback, so the code after it runs first and errors are lost.";
      return { at: source.firstLineOf(node), explanation };
    }
    const isTested = isCondition(source, node);
    const callee = isTested || isDiscarded(source, node) ? asyncCalleeOf(source, node) : undefined;
    if (!callee) return;
    const problem = (effect: string) => ({
      at: node,
      explanation: `${source.show(node)} is not awaited, so ${effect}.`,
      replacement: canAwait ? `await ${node.text}` : undefined,
    });
    if (isTested) return problem("the condition tests the pending call, which always counts as true");
    if (source.language === "python") return problem("its body never runs");
    if (!canAwait || callee === caller || isMeantForBackground(source, node, callee)) return;
    if (onlyRefreshes(source, node, callee, caller)) return;
    return problem("this function goes on before it has finished, and its errors are not caught here");
  },
};

function awaitsInForEach(source: SourceTree, node: SyntaxNode): boolean {
  const call = invocationOf(source, node);
  const callback = call?.name === "forEach" ? call.arguments[0] : undefined;
  if (!callback || !isAsync(callback) || !isDiscarded(source, node)) return false;
  return source.ownNodesOf(callback).some((part) => source.is(part, "await"));
}

function asyncCalleeOf(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  const visible = ownCalleesOf(source, node);
  const givesPromise = (definition: SyntaxNode) =>
    isAsync(definition) &&
    definition.field("returns")?.text !== "void" &&
    !isDecorated(source, definition) &&
    !source.ownNodesOf(definition).some((part) => source.is(part, "yield"));
  return visible.every(givesPromise) ? visible[0] : undefined;
}

/** As a view does after a change: it takes no arguments, stores what it fetches, and nothing after it depends on that. */
function onlyRefreshes(source: SourceTree, call: SyntaxNode, callee: SyntaxNode, caller: SyntaxNode): boolean {
  if (invocationOf(source, call)?.arguments.length || isTried(source, call)) return false;
  const parts = source.ownNodesOf(callee);
  const fetches = parts.some((part) => source.is(part, "await") && !isDiscarded(source, part));
  const stored = new Set(parts.flatMap((part) => assignmentOf(source, part)?.target.text ?? []));
  const dependsOnIt = (part: SyntaxNode) =>
    source.is(part, "await") || (stored.has(part.text) && !isWritten(source, part));
  return fetches && !source.ownNodesOf(caller).some((part) => part.start >= call.end && dependsOnIt(part));
}

function isMeantForBackground(source: SourceTree, call: SyntaxNode, callee: SyntaxNode): boolean {
  const { masked } = source;
  const beside = masked.text.slice(
    masked.lineStart(masked.lineAt(call.start) - 1),
    masked.lineEnd(masked.lineAt(call.end)),
  );
  const parts = source.ownNodesOf(callee);
  const waits = parts.some((part) => source.is(part, "await", "return", "throw"));
  return (
    !waits ||
    parts.some((part) => source.is(part, "catch")) ||
    /await|wait|background|forget|floating/i.test(/\/\/.*/.exec(beside)?.[0] ?? "")
  );
}
