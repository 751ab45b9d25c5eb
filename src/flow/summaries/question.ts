// A call as the table is asked about it.
import type { HeapObject } from "../state/heap";
import { OperandSketcher, type CallContext } from "./operandSketch";
import type { Placeholders } from "./placeholders";
import { type Frame, frameAround, type Invocation } from "../run";
import type { Sketch } from "./sketch";
import { UNKNOWN, type Value } from "../state/value";

export interface Question {
  /** Equal for calls that go the same way. */
  readonly key: string;
  /** The callee, the receiver, what is spread, and then the arguments with the named ones last. */
  readonly sketch: Sketch;
  /** For each part of the sketch, all the objects that it stands for. */
  readonly originals: readonly (readonly HeapObject[])[];
  readonly names: readonly string[];
  readonly hasReceiver: boolean;
  readonly hasSpread: boolean;
}

const FIRST_ARGUMENT = 3;

export function questionFor(
  { run }: Frame,
  callee: HeapObject,
  call: Invocation,
  placeholders: Placeholders,
  context: CallContext,
): Question {
  const sketcher = new OperandSketcher(run.store, placeholders, ({ type }) => {
    const declared = type && callee.closure && run.evaluator.evaluate(frameAround(run, callee.closure), type);
    return declared?.objects.length === 0 && declared.apis.some(({ isTelling }) => isTelling);
  });
  const sketch = sketcher.sketch(callee, call, context);
  const { receiver, spread, named } = call;
  const names = named ? [...named.keys()] : [];
  const [hasReceiver, hasSpread] = [receiver !== undefined, spread !== undefined];
  const form = Number(hasReceiver) + 2 * Number(hasSpread);
  const key = `${form}${named ? JSON.stringify(names) : ""}${describe(sketch)}`;
  const originals = sketch.parts.map(({ object }) => sketcher.originalsOf(object));
  return { key, sketch, originals, names, hasReceiver, hasSpread };
}

/** The call that a question is about, given the values of its sketch. */
export function invocationIn({ names, hasReceiver, hasSpread }: Question, values: readonly Value[]): Invocation {
  const firstNamed = values.length - names.length;
  return {
    at: { start: 0, end: 0 },
    name: "",
    receiver: hasReceiver ? values[1] : undefined,
    args: values.slice(FIRST_ARGUMENT, firstNamed),
    named: names.length > 0 ? new Map(names.map((name, at) => [name, values[firstNamed + at] ?? UNKNOWN])) : undefined,
    spread: hasSpread ? values[2] : undefined,
  };
}

function describe({ values, parts }: Sketch): string {
  const nameOf = (object: HeapObject): string => {
    const position = parts.findIndex((part) => part.object === object && !part.isKnown);
    return position < 0 ? `@${object.born}` : `#${position}`;
  };
  const describeValue = ({ objects, apis, taints }: Value): string => {
    let words = "";
    for (const object of objects) words += nameOf(object);
    for (const { id } of apis) words += `.${id}`;
    for (const { origin, marks } of taints) words += `!${origin[0]}${marks}`;
    return `${words};`;
  };
  let words = "";
  for (const value of values) words += value === UNKNOWN ? ";" : describeValue(value);
  for (const { object, isKnown, cells, parents } of parts) {
    words += `{${isKnown ? nameOf(object) : object.shape}`;
    for (const parent of parents)
      words += `^${parent.objects[0]?.frozen?.name ? parent.objects[0].born : describeValue(parent)}`;
    for (const [key, value] of cells) words += `${key.length}:${key}${describeValue(value)}`;
  }
  return words;
}
