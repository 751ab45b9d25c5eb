// Which of the project's functions answer for a route's handler, which may be a class or a name.
import { findMember } from "../../flow/state/lookup";
import { classOf, type HeapObject, lineage } from "../../flow/state/heap";
import { objectValue, UNKNOWN, type Value } from "../../flow/state/value";
import { exactItems } from "../../flow/state/contents";
import { specimenOf } from "../../flow/evaluator/specimens";
import type { Inspector } from "../inspector";
import { METHODS, methodsInText } from "./methods";
import type { Answer, RouteNode } from "./routeNode";
import { forwardedTo } from "./unwrapping";

export interface Responder {
  handler?: HeapObject;
  /** The instance that it is a method of. */
  receiver?: Value;
  /** Where the handler decides them. */
  methods?: string[];
  /** Goes after the route's own path, with `{}` for a resource's parameter. */
  path?: string;
}

/** The methods that make an object callable. */
const CALLED_METHODS = ["__invoke", "__call__", "ServeHTTP", "handle", "dispatch_request"];
/** `Notes@show`, `App\Notes::show` or `Notes:show`. */
const CLASS_AND_METHOD = /^([\w\\]+)(?:@|::?)(\w+)$/;

export function respondersOf(
  inspector: Inspector,
  node: RouteNode,
  answer: Answer,
  controller: Value | undefined,
): Responder[] {
  const { value, actions } = answer;
  const object = value.objects[0] ?? (controller ? undefined : functionNamed(inspector, value.text));
  if (object?.closure) return [forwarded(inspector, object)];
  const [holder, name] = holderAndName(inspector, value, controller);
  const receiver = instanceOf(inspector, holder);
  const named = (method: string): Responder => ({ receiver, handler: methodOf(inspector, receiver, method) });
  if (actions) {
    const isWanted = (action: string): boolean =>
      (node.only?.includes(action) ?? true) && !node.except?.includes(action);
    const all = Object.entries(actions).filter(([action]) => isWanted(action));
    const responders = all.map(([action, [methods, path]]) => ({
      ...named(action),
      methods: methodsInText(methods),
      path,
    }));
    return receiver ? responders.filter(({ handler }) => handler) : responders;
  }
  if (name !== undefined) return [named(name)];
  const { views } = node.routing;
  const byMethod = (views ? METHODS : []).flatMap((method) => {
    const spellings = [method.toLowerCase(), method.charAt(0) + method.slice(1).toLowerCase()];
    const found = spellings.map((word) => named((views?.prefix ?? "") + word)).find(({ handler }) => handler);
    return found ? { ...found, methods: [method] } : [];
  });
  return byMethod.length > 0 ? byMethod : [CALLED_METHODS.map(named).find(({ handler }) => handler) ?? {}];
}

export function methodOf({ run }: Inspector, holder: Value | undefined, name: string): HeapObject | undefined {
  return holder && findMember(run, holder, name, "method").found?.objects.find(({ closure }) => closure);
}

/** A class is taken for any instance of it. */
export function instanceOf(inspector: Inspector, value: Value): Value | undefined {
  const [object] = value.objects;
  if (!object) return undefined;
  return object.class ? objectValue(specimenOf(inspector.frameIn(object.class), object)) : value;
}

export function classesOf(instance: Value | undefined): HeapObject[] {
  const type = instance?.objects[0] && classOf(instance.objects[0]);
  return type ? lineage(type).filter((ancestor) => ancestor.class) : [];
}

/** A function that only hands its arguments on, as a method reference does, stands for the one that gets them. */
export function forwarded(inspector: Inspector, handler: HeapObject): Responder {
  const { closure } = handler;
  const callee = closure && !closure.definition.name && forwardedTo(closure.definition)?.callee;
  const inner = callee ? inspector.evaluate(closure, callee) : UNKNOWN;
  const receiver = callee && callee.kind === "member" ? inspector.evaluate(closure, callee.object) : undefined;
  const method = callee && callee.kind === "member" ? methodOf(inspector, receiver, callee.name) : inner.objects[0];
  return method?.closure ? { handler: method, receiver } : { handler };
}

function holderAndName(inspector: Inspector, value: Value, controller = UNKNOWN): [holder: Value, name?: string] {
  const [holder, method] = exactItems(value) ?? [];
  if (holder) return [holder.text === undefined ? holder : classNamed(inspector, holder.text), method?.text];
  if (value.text === undefined) return [value];
  const [, type, name] = CLASS_AND_METHOD.exec(value.text) ?? [];
  if (type) return [classNamed(inspector, type), name];
  return controller === UNKNOWN ? [classNamed(inspector, value.text)] : [controller, value.text];
}

/** Of several with the last name, the one whose folders fit the namespace. */
function classNamed({ world }: Inspector, qualified: string): Value {
  const names = qualified.split("\\");
  const found = world.classes.filter(
    (object) => object.class?.definition.name === names.at(-1) && !object.class?.file.isTest,
  );
  const ending = names.slice(-2).join("/");
  const [best] = [...found.filter((object) => object.class?.file.path.includes(`/${ending}.`)), ...found];
  return best ? objectValue(best) : UNKNOWN;
}

/** PHP takes a function's name for the function. */
export function functionNamed({ files }: Inspector, name: string | undefined): HeapObject | undefined {
  const file =
    name === undefined
      ? undefined
      : files.find(({ language, module }) => language === "php" && module.provides.includes(name));
  return file?.scope?.get(name ?? "")?.objects.find(({ closure }) => closure);
}
