// A client names the method that is called, as in a hand-made RPC endpoint. Each public method may be meant.
import type { Expression, FunctionDefinition } from "../../languages/ir";
import { walkStatements } from "../../languages/walk";
import { HOLE, INPUT } from "../../rules/vocabulary";
import { isGiven } from "../evaluator/operands";
import { receiverOf } from "../evaluator/specimens";
import type { Frame, Invocation } from "../run";
import { type HeapObject, lineage } from "../state/heap";
import { Junction } from "../state/store";
import { isLiveInput } from "../state/taint";
import { placeholderOf } from "../state/trace";
import { objectValue, textOf, type Value } from "../state/value";

interface ComputedCall {
  holder: Expression;
  key: Expression;
  /** The method gets the arguments from this position on. */
  firstArgument: number;
}

const SENDS = /^(send|public_send|__send__)$/;
const MOST_METHODS = 200;

/** Looks for sinks in those methods. Nothing else that they do is kept. */
export function callByComputedName(frame: Frame, call: Invocation): void {
  const { store, evaluator } = frame.run;
  const computed = computedCallIn(call);
  if (!computed || !isPlain(computed.holder) || !isPlain(computed.key)) return;
  const operands = { ...call, receiver: undefined, args: call.args.slice(computed.firstArgument), site: undefined };
  if (!isGiven(store, operands, ({ taints }) => taints.some(isLiveInput))) return;
  const key = evaluator.evaluate(frame, computed.key);
  if (!key.taints.some(({ origin, trace }) => origin === "input" && placeholderOf(trace) === undefined)) return;

  const holder = evaluator.evaluate(frame, computed.holder);
  const owners = holder.objects.length > 0 ? holder.objects : classesUsedAs(frame, computed.holder);
  const [prefix = ""] = textOf(key).split(new RegExp(`[${INPUT}${HOLE}]`));
  const methods = owners.flatMap(publicMethodsOf).filter(([name]) => name.startsWith(prefix));
  for (const [name, method] of methods.slice(0, MOST_METHODS)) {
    if (!method.closure || method.closure.definition === frame.definition) continue;
    const effects = new Junction(store);
    const receiver = holder.objects.length > 0 ? holder : receiverOf(frame, method, method.closure);
    evaluator.call(frame, objectValue(method), { ...operands, name, receiver });
    effects.discard();
  }
}

function computedCallIn({ site, name }: Invocation): ComputedCall | undefined {
  const callee = site?.callee;
  if (callee?.kind === "index") return { holder: callee.object, key: callee.key, firstArgument: 0 };
  const sent = site?.args[0]?.value;
  if (callee?.kind === "member")
    return sent && SENDS.test(name) ? { holder: callee.object, key: sent, firstArgument: 1 } : undefined;
  const [holder, key] = callee?.kind === "call" && name === "getattr" ? callee.args : [];
  return holder && key && { holder: holder.value, key: key.value, firstArgument: 0 };
}

/** It costs little to evaluate again. */
function isPlain(node: Expression): boolean {
  if (node.kind === "member") return isPlain(node.object);
  if (node.kind === "index") return isPlain(node.object) && isPlain(node.key);
  if (node.kind === "binary") return isPlain(node.left) && isPlain(node.right);
  if (node.kind === "call") return isPlain(node.callee) && node.args.every(({ value }) => value.kind === "literal");
  if (node.kind === "template") return node.parts.every(isPlain);
  return node.kind === "name" || node.kind === "literal" || node.kind === "import";
}

function publicMethodsOf(owner: HeapObject): [name: string, method: HeapObject][] {
  const members = lineage(owner).flatMap((each): [string, Value][] =>
    each.class ? [...each.class.methods] : each === owner ? each.entries() : [],
  );
  const isPublic = (name: string, { isPrivate, isGetter }: FunctionDefinition) =>
    /^[a-z]/i.test(name) && !isPrivate && !isGetter;
  return members.flatMap(([name, { objects }]) =>
    objects.flatMap((method): [string, HeapObject][] =>
      method.closure && isPublic(name, method.closure.definition) ? [[name, method]] : [],
    ),
  );
}

/** Where nothing says what a variable holds, the other methods that the function calls on it may. */
function classesUsedAs({ run, definition }: Frame, variable: Expression): HeapObject[] {
  const names = new Set<string>();
  walkStatements(definition?.body ?? [], (node) => {
    const isOnVariable =
      node.kind === "member" &&
      node.object.kind === "name" &&
      variable.kind === "name" &&
      node.object.name === variable.name;
    if (isOnVariable) names.add(node.name);
  });
  const owners = [...names].flatMap((name) => {
    const methods = run.world.lookUp("method", name) ?? [];
    return methods.length === 1 ? (methods[0]?.closure?.owner ?? []) : [];
  });
  return new Set(owners).size === 1 ? owners.slice(0, 1) : [];
}
