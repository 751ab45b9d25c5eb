import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { binaryOf, COMPARISON, elementOf, invocationOf, isWritten, measuredBy } from "../tree/expressions";
import { firstRoundOf } from "../tree/rounds";
import { descendants, type SourceTree } from "../tree/source";
import { isTried, loopOf, mayLeave } from "../tree/statements";
import { classOf, usesOf, variableOf } from "../tree/variables";

export const indexOutOfRange: CodeCheck = {
  name: "index-out-of-range",
  category: "bugs",
  severity: "high",
  title: "An index is outside its sequence",
  description: `A sequence is read at its own length, directly or by a loop that runs one step too far; or before
its start, where a negative index does not count from the end. A loop that tests its index again is left alone, and so is a write that appends.`,
  advice: "Keep the index between 0 and one less than the length.",
  on: ["index", "call", "for", "while", "forEach"],
  find(node, source) {
    if (source.is(node, "index", "call")) return readAtLength(source, node) ?? readBeforeStart(source, node);
    const early = readInFirstRound(source, node);
    if (early) return early;
    const reach = source.is(node, "forEach") ? reachOfRange(source, node) : reachOfCounter(source, node);
    const body = node.field("body");
    if (!reach || !body || isGuarded(source, reach, body)) return;
    const wanted = reach.isLength ? reach.counter : `${reach.counter}+1`;
    const read = source.ownNodesOf(body).find((part) => {
      const element = readOf(source, part);
      return element?.sequence.text === reach.sequence && element.index.text.replace(/\s/g, "") === wanted;
    });
    if (!read || isTried(source, read)) return;
    // One past the last is a common way to look ahead, where it gives no error or the loop leaves in time.
    if (!reach.isLength && (!THROWS.has(source.language) || mayLeave(source, body))) return;
    const explanation = `The loop lets the index of ${source.show(read)} reach the length, one past the last element.`;
    return { at: reach.at, explanation, replacement: reach.isLength ? reach.replacement : undefined };
  },
};

/** A loop's counter gets as far as the length of a sequence, or as far as its last index. */
interface Reach {
  counter: string;
  sequence: string;
  isLength: boolean;
  at: SyntaxNode;
  replacement?: string;
}

const THROWS = new Set(["python", "java", "go", "csharp"]);

function readAtLength(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const element = readOf(source, node);
  if (!element || measuredBy(source, element.index) !== element.sequence.text || isTried(source, node)) return;
  return {
    at: element.index,
    explanation: `${source.show(node)} is one past the last element, because indexes start at 0.`,
    replacement: `${element.index.text} - 1`,
  };
}

function readBeforeStart(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const element = source.language === "javascript" && source.is(node, "index") ? readOf(source, node) : undefined;
  if (element?.index.text !== "-1") return undefined;
  const { text } = element.sequence;
  const around = (source.enclosing(node, "function") ?? source.root).text;
  const isArray =
    /\.split\([^()]*\)$/.test(text) || around.includes(`${text}.length`) || around.includes(`${text}.push(`);
  if (!isArray || around.includes(`${text}[-1] =`)) return undefined;
  return {
    at: node,
    explanation: "A negative index does not count from the end in JavaScript, so this is `undefined`.",
    replacement: `${text}.at(-1)`,
  };
}

function readInFirstRound(source: SourceTree, loop: SyntaxNode): Problem | undefined {
  const { counter, parts = [] } = firstRoundOf(source, loop) ?? {};
  for (const part of parts) {
    const element = readOf(source, part);
    const { left, operator, right } = binaryOf(source, element?.index) ?? {};
    if (!element || operator !== "-" || isTried(source, loop)) continue;
    const isAtLength = measuredBy(source, left) === element.sequence.text && right?.text === counter;
    const isBeforeStart =
      /^(java|go|csharp)$/.test(source.language) &&
      source.is(part, "index") &&
      left?.text === counter &&
      right?.text === "1";
    if (!isAtLength && !isBeforeStart) continue;
    const where = isAtLength ? "one past the last element" : "one before the first element";
    return { at: part, explanation: `\`${counter}\` is 0 in the first round, so ${source.show(part)} is ${where}.` };
  }
  return undefined;
}

function readOf(source: SourceTree, node: SyntaxNode): ReturnType<typeof elementOf> {
  const element = elementOf(source, node);
  if (!element || (isWritten(source, node) && source.language !== "java")) return undefined;
  const bindings = variableOf(source, element.sequence)?.bindings ?? [];
  const isMap =
    /Map|Dict|dict/.test(classOf(source, element.sequence) ?? "") ||
    bindings.some(({ type, value }) => /^(\{|dict\(|(make\()?map\[)/.test((type ?? value)?.text ?? ""));
  return isMap ? undefined : element;
}

function reachOfCounter(source: SourceTree, node: SyntaxNode): Reach | undefined {
  const { initializer, condition, step } = loopOf(source, node) ?? {};
  const test = binaryOf(source, condition);
  if (!condition || !test || !source.is(test.left, "name") || node.type.startsWith("until")) return undefined;
  const counter = test.left.text;
  const sequence = measuredBy(source, test.right);
  const countsByOne = /^(\+\+\S+|\S+\+\+|\S+ \+= 1)$/.test(step?.text ?? "");
  if (sequence && test.operator === "<" && countsByOne) return { counter, sequence, isLength: false, at: condition };
  if (sequence && test.operator === "<=") {
    // The keys of a PHP array may well start at 1.
    if (source.language === "php" && /=\s*1$/.test(initializer?.text ?? "")) return undefined;
    return { counter, sequence, isLength: true, at: condition, replacement: `${counter} < ${test.right.text}` };
  }
  if (!initializer || !test.operator.startsWith(">") || !step?.text.includes("--")) return undefined;
  const start = descendants(initializer).find((part) => part.text === counter);
  const value = start && source.unwrap(source.siblingOf(source.wrapped(start), 1));
  const measured = measuredBy(source, value);
  if (!value || !measured) return undefined;
  return { counter, sequence: measured, isLength: true, at: value, replacement: `${value.text} - 1` };
}

function reachOfRange(source: SourceTree, node: SyntaxNode): Reach | undefined {
  const counter = node.field("left")?.text;
  const range = invocationOf(source, node.field("right"));
  if (source.language !== "python" || !counter || range?.name !== "range" || range.arguments.length > 2) return;
  const at = range.arguments.at(-1);
  const sum = binaryOf(source, at);
  const isLength = sum?.operator === "+" && sum.right.text === "1";
  const sequence = measuredBy(source, isLength ? sum.left : at);
  return at && sequence ? { counter, sequence, isLength, at, replacement: sum?.left.text } : undefined;
}

/** The body compares the counter, measures the sequence again, or changes either before the read. */
function isGuarded(source: SourceTree, { counter, sequence }: Reach, body: SyntaxNode): boolean {
  const comparesCounter = usesOf(source, counter, body).some((use) => {
    const holder = source.enclosing(use, "index", "call", "statement", "block", "function") ?? body;
    const operations = source
      .ancestorsOf(use)
      .filter((outer) => outer.start >= holder.start && outer.end <= holder.end);
    return operations.some((outer) => outer !== holder && outer.tokens.some((token) => COMPARISON.test(token)));
  });
  return (
    comparesCounter ||
    descendants(body).some((part) => {
      const call = invocationOf(source, part);
      const grows = call?.receiverText === sequence && /^(push|append|add|insert|extend)/i.test(call.name);
      return grows || ((part.text === sequence || part.text === counter) && isWritten(source, part));
    })
  );
}
