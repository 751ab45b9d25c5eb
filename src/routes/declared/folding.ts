// Works out the tests of a known text: whether it starts with another, matches a pattern, or is in a list or a table.
import { readIndex } from "../../flow/evaluator/members";
import { growthOf } from "../../flow/library/backtracking";
import type { Frame, Invocation } from "../../flow/run";
import { exactItems } from "../../flow/state/contents";
import { ANY_KEY } from "../../flow/state/heap";
import { constantValue, truthOf, type Value } from "../../flow/state/value";
import type { Expression } from "../../languages/ir";
import { type Answer, anyOf, matchesPath } from "./pathPatterns";
import { constantText, functionIn, itemsOf } from "./values";

const TEXT_TESTS: [name: RegExp, test: (text: string, other: string) => Answer][] = [
  [/^(starts?_?with\??|HasPrefix|StartsWithSegments)$/i, (text, other) => text.startsWith(other)],
  [/^(ends?_?with\??|HasSuffix)$/i, (text, other) => text.endsWith(other)],
  [/^(includes|include\?|contains|__contains__)$/i, (text, other) => text.includes(other)],
  [/^equals(IgnoreCase)?$/i, (text, other) => text === other],
  [/^matches$/, (text, pattern) => matchesRegex(`^(?:${pattern})$`, text)],
];
const HOLDS = /^(includes|include\?|member\?|contains|__contains__|has|containsKey)$/i;
const ANY = /^(some|any\?|anyMatch|Any)$/;
const SAME_TEXT = /^(to_s|to_sym|toString|stream)$/;
const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];
const MAX_REPETITIONS = 5;
const MAX_MATCHED_LENGTH = 120;

export function foldCall(frame: Frame, call: Invocation): Value | undefined {
  const { name, receiver } = call;
  // Go writes the subject as the first argument, and Spring's path matcher the pattern.
  const isFunction = receiver?.constant === undefined && !receiver?.objects[0] && call.args.length === 2;
  const [subject, ...args] = isFunction ? call.args : [receiver, ...call.args];
  if (!subject) return undefined;
  const text = constantText(subject);
  const wanted = constantText(args[0]);
  if (SAME_TEXT.test(name) && (text !== undefined || exactItems(subject))) return subject;
  if (text !== undefined) {
    if (isFunction && name === "match" && wanted)
      return anyHolds([text.startsWith("/") ? matchesPath(text, wanted) : undefined]);
    if (name === "in?") return anyHolds(args.flatMap(itemsOf).map((item) => isText(item, text)));
    const test = TEXT_TESTS.find(([pattern]) => pattern.test(name))?.[1];
    const others = args.flatMap(itemsOf).map(constantText);
    return test && anyHolds(others.map((other) => (other === undefined ? undefined : test(text, other))));
  }
  if (HOLDS.test(name) && wanted !== undefined) {
    if (subject.apis.some(({ path }) => path.endsWith(".SAFE_METHODS")))
      return constantValue(SAFE_METHODS.includes(wanted));
    const items = exactItems(subject);
    return items ? anyHolds(items.map((item) => isText(item, wanted))) : hasKey(subject, wanted);
  }
  const [callback] = args;
  const items = callback && functionIn(callback) && ANY.test(name) ? exactItems(subject) : undefined;
  const answerFor = (item: Value) =>
    callback && truthOf(frame.run.evaluator.call(frame, callback, { at: call.at, name, args: [item] }));
  return items && anyHolds(items.map(answerFor));
}

/** A key that a table lacks gives nothing, and Go's second result says whether it has it. */
export function foldLookUp(frame: Frame, node: Expression): Value | undefined {
  const valueOf = (part: Expression): Value => frame.run.evaluator.evaluate(frame, part);
  if (node.kind === "binary" && node.operator === "&&" && node.right.kind === "unknown" && node.left.kind === "not") {
    return node.left.operand.kind === "not" && node.right.parts.length === 0 ? valueOf(node.left) : undefined;
  }
  if (node.kind !== "index") return undefined;
  const [table, key] = [valueOf(node.object), valueOf(node.key)];
  const text = constantText(key);
  const isHeld = text === undefined ? undefined : hasKey(table, text);
  if (text === undefined || !isHeld) return readIndex(frame, node, table, key);
  const held = table.objects[0]?.get(text);
  return held?.constant === undefined && !held?.objects[0]?.closure ? isHeld : held && { ...held };
}

/** Undefined for a pattern that is not understood, or that could take long. */
export function matchesRegex(pattern: string, text: string): boolean | undefined {
  if (text.length > MAX_MATCHED_LENGTH || growthOf(pattern) === "exponential") return undefined;
  if ((pattern.match(/[*+]/g)?.length ?? 0) > MAX_REPETITIONS) return undefined;
  try {
    return new RegExp(pattern).test(text);
  } catch {
    return undefined;
  }
}

/** Only of a table that the code fills with constant keys. */
function hasKey({ objects }: Value, key: string): Value | undefined {
  const [table] = objects;
  const isKnown = objects.length === 1 && table?.shape !== "list" && table?.entries()[0] && !table.get(ANY_KEY);
  return isKnown ? constantValue(table.get(key) !== undefined) : undefined;
}

function isText(value: Value, text: string): boolean | undefined {
  return value.constant === undefined ? undefined : value.constant === text;
}

function anyHolds(answers: readonly Answer[]): Value | undefined {
  const answer = anyOf(answers);
  return answer === undefined ? undefined : constantValue(answer);
}
