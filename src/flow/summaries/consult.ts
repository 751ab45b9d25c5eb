import { type Closure, type HeapObject, isInstance } from "../state/heap";
import { changesPassedOn } from "../evaluator/operands";
import { Placeholders } from "./placeholders";
import { type Question, questionFor } from "./question";
import type { Frame, Invocation, Run } from "../run";
import { summarize } from "./summarize";
import type { Pair } from "./table";
import { stepIn } from "../state/trace";
import { generalSpecimensOf, overridesAnyUsed, ancestorsOf } from "./receivers";
import type { CallContext, SharedState } from "./operandSketch";
import { QUESTION_COST } from "../limits";

export interface TableAnswer {
  question: Question;
  placeholders: Placeholders;
  pair: Pair;
  /** The callee may read input in shared objects that it was not given. */
  leavesInputOut: boolean;
}

/** Beyond these, input that the run has put into shared objects is cut short at the call. */
const MOST_SHARED_OBJECTS = 6;

/**
 * Asks first for the receiver's most general class, and with no shared state. It asks again if the answer turns out to
 * use a member that the receiver overrides, or a frozen object that the run has put input into.
 */
export function consultTable(frame: Frame, callee: HeapObject, closure: Closure, call: Invocation): TableAnswer {
  const { run } = frame;
  const instances = call.receiver?.objects.filter((object) => isInstance(object) && hasMethodOf(object, closure)) ?? [];
  let generals = commonGeneralsOf(instances, closure);
  let answer = ask(frame, callee, closure, call, { general: generals[0], shared: [] });
  const fits = (general: HeapObject): boolean =>
    !instances.some((instance) => overridesAnyUsed(run, answer.pair, instance, general));
  while (generals[0] && !fits(generals[0])) {
    generals = generals.slice(1).filter(fits);
    answer = ask(frame, callee, closure, call, { general: generals[0], shared: [] });
  }
  const [general] = generals;
  if (run.receiver && instances.includes(run.receiver)) {
    for (const name of answer.pair.summary.receiverMembers) run.receiverMembers.add(name);
  }
  const missing = sharedStateRead(run, call, answer);
  if (missing.length === 0) return answer;
  const shared = missing.slice(-MOST_SHARED_OBJECTS).sort((a, b) => a.object.born - b.object.born);
  return { ...ask(frame, callee, closure, call, { general, shared }), leavesInputOut: missing.length > shared.length };
}

/** The frozen specimens that all the instances are like, the most general first. */
function commonGeneralsOf(instances: readonly HeapObject[], { owner }: Closure): HeapObject[] {
  const [first = [], ...others] = instances.map((instance) => [...generalSpecimensOf(instance, owner), instance]);
  return first.filter((each) => each.frozen && each !== instances[0] && others.every((line) => line.includes(each)));
}

function hasMethodOf(instance: HeapObject, { owner }: Closure): boolean {
  return !owner?.class || ancestorsOf(instance).includes(owner);
}

/** A summary hands none on, which would multiply the pairs below it. It leaves that to the start, by a doubt. */
function sharedStateRead({ store, isSummary }: Run, call: Invocation, { pair, question }: TableAnswer): SharedState[] {
  return (isSummary ? [] : store.changedObjects()).flatMap((object) => {
    const isRead =
      pair.footprint.reach.mayHave(object) && !question.sketch.parts.some((part) => part.object === object);
    const cells = isRead ? changesPassedOn(store, object, call.receiver?.objects ?? []) : [];
    return cells.length > 0 ? { object, cells } : [];
  });
}

function ask(frame: Frame, callee: HeapObject, { file }: Closure, call: Invocation, context: CallContext): TableAnswer {
  const { world, store } = frame.run;
  const placeholders = new Placeholders(store, (trace) => stepIn(frame.file, call.at, trace), call);
  const question = questionFor(frame, callee, call, placeholders, context);
  const pair = world.summaries.pairFor(question.key, () => summarize(world, file, question));
  store.steps += QUESTION_COST;
  if (!store.footprint.callees.has(pair)) store.footprint.reach.addAll(pair.footprint.reach);
  store.footprint.callees.add(pair);
  return { question, placeholders, pair, leavesInputOut: false };
}
