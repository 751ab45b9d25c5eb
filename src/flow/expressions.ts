import type { Span } from "../core/document";
import type { Argument, Assignment, Entry, Expression, Operator, Target } from "../languages/ir";
import { evaluateCall } from "./calls";
import { defineClass, defineFunction, withType } from "./classes";
import { addAnywhere, anyItem, anyKey, append, copyEntries, exactItems, hasShape, newList } from "./contents";
import { adopt } from "./heap";
import { LimitError } from "../core/tooMuch";
import { readIndex, readMember, writeIndex, writeMember } from "./members";
import { importValue } from "./modules";
import { writtenName } from "./names";
import { applyOperator, concatenate, negate } from "./operators";
import { passingThrough, type Frame } from "./run";
import { checkAssignment } from "./sinks";
import { pasted } from "./sites";
import { execute } from "./statements";
import { Junction } from "./store";
import { constantValue, join, objectValue, truthOf, UNKNOWN, type Value } from "./value";
import { readVariable, writeVariable } from "./variables";

export function evaluate(frame: Frame, node: Expression): Value {
  const { store, root, limits } = frame.run;
  if (++root.steps > limits.rootSteps) throw new LimitError();
  switch (node.kind) {
    case "literal":
      return constantValue(node.value);
    case "name":
      return readVariable(frame, node);
    case "import":
      return importValue(frame, node);
    case "member":
      return readMember(frame, node, evaluate(frame, node.object), node.name);
    case "index":
      return readIndex(frame, node, evaluate(frame, node.object), evaluate(frame, node.key));
    case "call":
      return evaluateCall(frame, node);
    case "assign":
      return evaluateAssignment(frame, node);
    case "template":
      return pasted(
        frame,
        node,
        concatenate(
          store,
          node.parts.map((part) => evaluate(frame, part)),
        ),
      );
    case "binary": {
      const value = evaluateBinary(frame, node.operator, evaluate(frame, node.left), node.right);
      return node.at ? pasted(frame, node.at, value) : value;
    }
    case "not":
      return negate(evaluate(frame, node.operand));
    case "conditional": {
      const test = evaluate(frame, node.test);
      const after = new Junction(store);
      for (const truth of [true, false]) {
        store.assume(test, truth);
        if (store.isReachable) after.arrive(evaluate(frame, truth ? node.then : node.otherwise));
        after.rewind();
      }
      return after.close();
    }
    case "object":
      return evaluateObject(frame, node.entries);
    case "list": {
      const { args, spread } = evaluateArguments(frame, node.items);
      return newList(store, args, spread);
    }
    case "function":
      return objectValue(defineFunction(frame, node.definition));
    case "class":
      return objectValue(defineClass(frame, node.definition));
    case "typed":
      return withType(frame, evaluate(frame, node.type), evaluate(frame, node.value));
    case "element": {
      const collection = evaluate(frame, node.collection);
      const wantsKeys = node.part === "keys" || (node.part === "members" && hasShape(collection, "object", "map"));
      return wantsKeys ? anyKey(collection) : anyItem(store, collection);
    }
    case "block":
      execute(frame, node.body);
      return evaluate(frame, node.result);
    case "yield": {
      const value = evaluate(frame, node.value);
      // Outside a generator, it stands for waiting for the value.
      if (!frame.yielded) return value;
      append(store, frame.yielded, value);
      return UNKNOWN;
    }
    case "unknown":
      for (const part of node.parts) evaluate(frame, part);
      return UNKNOWN;
  }
}

export interface Arguments {
  args: Value[];
  named?: Map<string, Value>;
  spread?: Value;
}

export function evaluateArguments(frame: Frame, nodes: readonly Argument[]): Arguments {
  const result: Arguments = { args: [], named: undefined, spread: undefined };
  const addName = (name: string, value: Value): unknown => (result.named ??= new Map()).set(name, value);
  const addSpread = (value: Value): unknown => (result.spread = join(result.spread ?? value, value));
  for (const node of nodes) {
    const value = evaluate(frame, node.value);
    const items = node.spread === "items" ? exactItems(value) : [value];
    if (node.name) addName(node.name, value);
    else if (node.spread === "entries") {
      for (const [name, held] of value.objects.flatMap((object) => object.entries())) addName(name, held);
      if (value.objects.length === 0 || value.taints.length > 0) addSpread({ ...value, objects: [] });
    } else if (!items) addSpread(anyItem(frame.run.store, value));
    else if (result.spread) items.forEach(addSpread);
    else result.args.push(...items);
  }
  return result;
}

function assignTo(frame: Frame, at: Span, target: Target, value: Value): void {
  if (target.kind === "name") {
    checkAssignment(frame, at, { name: target.name, args: [value] });
    return writeVariable(frame, target.name, value);
  }
  const receiver = evaluate(frame, target.object);
  const key = target.kind === "member" ? constantValue(target.name) : evaluate(frame, target.key);
  const name = typeof key.constant === "string" ? key.constant : "[]";
  checkAssignment(frame, at, { name, receiver, args: [value, key] }, writtenName(target.object));
  if (target.kind === "member") writeMember(frame, target.object, receiver, target.name, value);
  else writeIndex(frame, at, target.object, receiver, key, value);
}

function evaluateAssignment(frame: Frame, node: Assignment): Value {
  const value = passingThrough(frame, node, evaluate(frame, node.value));
  assignTo(frame, node, node.target, value);
  return value;
}

function evaluateBinary(frame: Frame, operator: Operator, left: Value, right: Expression): Value {
  if (operator !== "&&" && operator !== "||" && operator !== "??") {
    return applyOperator(frame, operator, left, evaluate(frame, right));
  }
  const { store } = frame.run;
  if (operator === "??" && left.constant !== undefined) return left.constant === null ? evaluate(frame, right) : left;
  const stopsWhen = operator !== "&&";
  if (truthOf(left) === stopsWhen) return left;
  const after = new Junction(store);
  store.assume(left, stopsWhen);
  after.arrive(stopsWhen ? left : UNKNOWN, stopsWhen);
  after.rewind();
  store.assume(left, !stopsWhen);
  after.arrive(evaluate(frame, right));
  return after.close();
}

function evaluateObject(frame: Frame, entries: readonly Entry[]): Value {
  const { store } = frame.run;
  const object = store.allocate("object");
  for (const entry of entries) {
    const key = entry.key && evaluate(frame, entry.key);
    const value = evaluate(frame, entry.value);
    if (!key) copyEntries(store, value, object);
    else if (key.constant === undefined) addAnywhere(store, object, value, key);
    else {
      checkAssignment(frame, entry, { name: String(key.constant), args: [value] });
      adopt(object, String(key.constant), value);
      store.write(object.cell(String(key.constant)), value);
    }
  }
  return objectValue(object);
}
