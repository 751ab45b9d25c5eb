// One filter often serves all routes, and tells them apart itself. This finds the tests in it that a route decides.
import { runBody } from "../../flow/evaluator/body";
import { callValue, isCallable } from "../../flow/evaluator/calls";
import { writtenName } from "../../flow/evaluator/names";
import type { Director, Frame, Invocation } from "../../flow/run";
import type { Api } from "../../flow/state/api";
import type { HeapObject } from "../../flow/state/heap";
import { Junction } from "../../flow/state/store";
import { constantValue, truthOf, UNKNOWN, type Value } from "../../flow/state/value";
import type { Expression, Statement } from "../../languages/ir";
import { DESCRIBES_ROUTE, READS_METADATA } from "../../rules/routing/routeFacts";
import type { Step } from "../endpoint";
import type { Inspector } from "../inspector";
import { callUnnoted, directing } from "./directing";
import { foldCall, foldLookUp } from "./folding";
import { factNamed, factValue, type RouteFacts } from "./routeFacts";
import { functionIn, isList, itemsOf } from "./values";

interface Outcome {
  settled: ReadonlyMap<Expression, boolean>;
  truth: boolean | undefined;
  /** It throws nowhere, and calls nothing that might. */
  isPlain: boolean;
  calledOn: HeapObject | undefined;
  /** The answer for each fact that it read. */
  asked: Map<string, Value | undefined>;
}

const MAX_DEPTH = 5;
const MAX_STEPS = 1_500;
/** Each has run once with no use for a route, and gave nothing that is known. */
const idleFunctions = new WeakSet<HeapObject>();
const outcomes = new WeakMap<HeapObject, Outcome[]>();

export function settle(inspector: Inspector, step: Step, facts: RouteFacts): Step {
  const filter = functionIn(step.value);
  if (!filter) return step;
  const { settled, asked } = outcomeOf(inspector, filter, step.receiver, facts);
  // The metadata that a guard reads says what it demands, as arguments would.
  const metadata = [...asked].flatMap(
    ([question, value]) => (question.startsWith(METADATA) && value?.constant !== null && value) || [],
  );
  return settled.size > 0 ? { ...step, settled, args: [...step.args, ...metadata.flatMap(itemsOf)] } : step;
}

/** What the function answers for every request to the route, if that is the same. */
export function truthFor(
  inspector: Inspector,
  test: HeapObject,
  receiver: Value,
  facts: RouteFacts,
): boolean | undefined {
  return outcomeOf(inspector, test, receiver, facts).truth;
}

/** Whether the predicate lets every request to the route through, having looked at nothing but the route. */
export function letsAllPass(inspector: Inspector, test: HeapObject, receiver: Value, facts: RouteFacts): boolean {
  const { truth, isPlain } = outcomeOf(inspector, test, receiver, facts);
  return truth === true && isPlain;
}

function outcomeOf(inspector: Inspector, filter: HeapObject, receiver: Value | undefined, facts: RouteFacts): Outcome {
  const earlier = outcomes.get(filter) ?? [];
  outcomes.set(filter, earlier);
  const fits = ({ asked, calledOn }: Outcome): boolean =>
    (asked.size === 0 || calledOn === receiver?.objects[0]) &&
    [...asked].every(([question, value]) => isSame(value, answerTo(question, facts)));
  const known = earlier.find(fits);
  if (known) return known;
  const outcome = new Settling(facts).outcomeOf(inspector, filter, receiver);
  const twin = earlier.find(
    ({ settled }) =>
      settled.size === outcome.settled.size &&
      [...settled].every(([node, truth]) => outcome.settled.get(node) === truth),
  );
  if (twin) outcome.settled = twin.settled;
  earlier.push(outcome);
  return outcome;
}

const METADATA = "metadata ";

function answerTo(question: string, facts: RouteFacts): Value | undefined {
  if (!question.startsWith(METADATA)) return factValue(facts, question as Parameters<typeof factValue>[1]);
  return facts.metadata && (facts.metadata.get(question.slice(METADATA.length)) ?? constantValue(null));
}

function isSame(one: Value | undefined, other: Value | undefined): boolean {
  return one === other || (one?.constant !== undefined && one.constant === other?.constant);
}

/** A key that is a symbol, or the decorator itself, goes by its name. */
export function metadataKey({ args: [key], site }: Pick<Invocation, "args" | "site">): string | undefined {
  const written = site?.args[0]?.value;
  return key?.constant === undefined ? written && writtenName(written) : String(key.constant);
}

class Settling implements Director {
  private readonly asked: Outcome["asked"] = new Map();
  private readonly truths = new Map<Expression, boolean | undefined>();
  /** The values that were worked out from the route's facts, and how often one was met. */
  private readonly derived = new Set<Value>();
  private uses = 0;
  private readonly tests = new Set<Expression>();
  private handedBack: Expression | undefined;
  private depth = 0;
  private isPlain = true;

  constructor(private readonly facts: RouteFacts) {}

  outcomeOf(inspector: Inspector, filter: HeapObject, receiver: Value | undefined): Outcome {
    const { definition, ...where } = filter.closure ?? { definition: undefined, file: filter.home };
    const result = directing(inspector, this, where, (frame) => {
      if (!definition) return UNKNOWN;
      const effects = new Junction(frame.run.store);
      const args = definition.parameters.map(() => UNKNOWN);
      try {
        return this.follow(frame, filter, { at: definition, name: definition.name, receiver, args });
      } finally {
        effects.discard();
      }
    });
    const settled = [...this.truths].flatMap(([node, truth]) => (truth === undefined ? [] : [[node, truth] as const]));
    const { asked, isPlain } = this;
    const truth = result && this.uses > 0 ? truthOf(result) : undefined;
    return { settled: new Map(settled), truth, asked, isPlain, calledOn: receiver?.objects[0] };
  }

  evaluate(frame: Frame, node: Expression): Value | undefined {
    if (node === this.handedBack || node.kind === "literal") return (this.handedBack = undefined);
    const { uses } = this;
    if (node.kind === "not" || node.kind === "conditional")
      this.tests.add(node.kind === "not" ? node.operand : node.test);
    let value = this.factAt(node) ?? foldLookUp(frame, node);
    if (!value) {
      this.handedBack = node;
      value = frame.run.evaluator.evaluate(frame, node);
    }
    const isDerived = this.derived.has(value) || (this.uses > uses && value.constant !== undefined);
    // A path or a list of roles keeps its value for whoever reads the function, unless it is only tested.
    const isAnswer = typeof value.constant === "boolean" || value.constant === null || this.tests.has(node);
    const truth = isDerived && isAnswer ? (truthOf(value) ?? (value.objects.length > 0 || undefined)) : undefined;
    if (isDerived) this.uses++;
    if (isDerived) this.derived.add(value);
    this.truths.set(node, !this.truths.has(node) || this.truths.get(node) === truth ? truth : undefined);
    return value;
  }

  call(frame: Frame, target: Value, call: Invocation, written: Api): Value {
    const key = READS_METADATA.test(written.path.slice("~.".length)) ? metadataKey(call) : undefined;
    const metadata = key === undefined ? undefined : this.ask(METADATA + key);
    if (metadata) return metadata;
    if (target.objects.some(isCallable)) return callValue(frame, target, call, call.site?.isNew);
    const folded = foldCall(frame, call);
    this.isPlain &&= folded !== undefined || DESCRIBES_ROUTE.test(call.name);
    return folded ?? callUnnoted(frame, target, call, written);
  }

  follow(frame: Frame, callee: HeapObject, call: Invocation): Value {
    const { uses, depth } = this;
    const isIdle = idleFunctions.has(callee) && !call.args.some((value) => this.derived.has(value));
    if ((isIdle && depth > 0) || depth > MAX_DEPTH || frame.run.store.steps > MAX_STEPS) {
      this.isPlain = false;
      return UNKNOWN;
    }
    this.depth++;
    const { result } = runBody(frame, callee, call, { passed: (value) => value });
    this.depth--;
    if (this.uses === uses && !this.isPlain && result.constant === undefined && !isList(result))
      idleFunctions.add(callee);
    return result;
  }

  execute(_: Frame, statement: Statement): boolean {
    if (statement.kind === "if") this.tests.add(statement.test);
    this.isPlain &&= statement.kind !== "throw";
    return false;
  }

  exportsOf(): undefined {
    return undefined;
  }

  private factAt(node: Expression): Value | undefined {
    const read = node.kind === "call" ? node.callee : node;
    const isPart = read.kind === "member" || (read.kind === "index" && read.key.kind === "literal");
    const fact = isPart && factNamed(writtenName(read.object) ?? "", writtenName(read) ?? "");
    return fact ? this.ask(fact) : undefined;
  }

  private ask(question: string): Value | undefined {
    const value = answerTo(question, this.facts);
    this.asked.set(question, value);
    if (value) this.derived.add(value);
    return value;
  }
}
