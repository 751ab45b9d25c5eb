// For a framework whose middleware goes by names such as `auth` and `role:admin`, and whose controllers add their own.
import { newInstance } from "../../flow/evaluator/specimens";
import { classOf, type HeapObject } from "../../flow/state/heap";
import { findMember } from "../../flow/state/lookup";
import { constantValue, objectValue, vagueValue, type Value } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import { CONSTRUCTOR } from "../../languages/ir";
import { walkStatements } from "../../languages/walk";
import { writtenName } from "../../flow/evaluator/names";
import { matchesPattern } from "../../rules/pattern";
import type { MiddlewareNames, Routing } from "../../rules/routing/calls/schema";
import type { Step } from "../endpoint";
import type { Inspector } from "../inspector";
import { classesOf, instanceOf, methodOf, type Responder } from "./answers";
import { libraryNamesOf } from "./frameworks";
import { fieldsOf, flattened, type Operand, stepOf } from "./operands";
import { methodStep } from "./ownSteps";
import type { RouteNode } from "./routeNode";

/** Groups of middleware can hold groups. */
const MAX_NESTING = 4;

type Limited = Pick<RouteNode, "steps" | "only" | "except">;

export class NamedMiddleware {
  /** What runs for every request. */
  readonly forAll: Step[] = [];
  private readonly ofControllers = new Map<HeapObject, Limited[]>();

  constructor(
    private readonly inspector: Inspector,
    private readonly routing: Routing,
    private readonly rules: MiddlewareNames,
  ) {
    for (const type of inspector.world.classes)
      if (inherits(objectValue(type), rules.kernel.api)) this.readKernel(type);
  }

  /** Those of the controller, and the checks of the requests that the method takes. */
  ofHandler({ handler, receiver }: Responder): Step[] {
    const { inspector, rules } = this;
    const closure = handler?.closure;
    const type = receiver?.objects[0] && classOf(receiver.objects[0]);
    if (!closure) return [];
    const { name, parameters } = closure.definition;
    const applies = ({ only, except }: Limited): boolean => (only?.includes(name) ?? true) && !except?.includes(name);
    const requests = parameters.flatMap((parameter) =>
      parameter.type ? inspector.evaluate(closure, parameter.type) : [],
    );
    const extendsRequest = (each: HeapObject): boolean =>
      each.class?.definition.bases.some((base) => writtenName(base) === rules.request.base) ?? false;
    const checks = requests.flatMap((request) => {
      const instance = classesOf(request).some(extendsRequest) ? instanceOf(inspector, request) : undefined;
      const check = methodOf(inspector, instance, rules.request.method);
      return check && instance ? { ...methodStep(check, instance), isPredicate: true } : [];
    });
    return [...(type ? this.ofController(type) : []).filter(applies).flatMap(({ steps }) => steps), ...checks];
  }

  /** With each name replaced by what it stands for, but for those that are skipped. */
  resolved(step: Step, skipped: readonly string[], file: SourceFile, nesting = 0): Step[] {
    const { text } = step.value;
    if (text === undefined) return skipped.includes(step.name) ? [] : [this.withMethod(step)];
    const [name = "", given] = text.split(/:(.*)/s);
    if (skipped.includes(text) || skipped.includes(name)) return [];
    const args = given?.split(",").map((argument) => constantValue(argument.trim())) ?? [];
    const builtIn = Object.hasOwn(this.rules.builtIn, name) ? this.rules.builtIn[name] : undefined;
    const libraries = builtIn?.map((api) => ({ ...step, value: vagueValue([], [], [file.rules.named(api)]) }));
    const defined = nesting < MAX_NESTING ? (this.inspector.setUp.routers.names.get(name) ?? libraries) : undefined;
    if (!defined) return [{ ...step, name, args, value: vagueValue([], [], []) }];
    const steps = defined.flatMap((inner) => this.resolved(inner, skipped, file, nesting + 1));
    const { place, isConditional } = step;
    const isAlias = defined.length === 1 && defined[0]?.value.text === undefined && builtIn?.length !== 0;
    return steps.map((inner) => ({ ...inner, place, isConditional, ...(isAlias && { name, args }) }));
  }

  private withMethod(step: Step): Step {
    const receiver = step.value.objects[0]?.closure ? undefined : instanceOf(this.inspector, step.value);
    const method = methodOf(this.inspector, receiver, this.rules.method);
    if (!receiver) return step;
    return { ...step, receiver, value: method ? objectValue(method) : vagueValue([], [], libraryNamesOf(receiver)) };
  }

  private readKernel(type: HeapObject): void {
    const { inspector, rules } = this;
    const instance = instanceOf(inspector, objectValue(type));
    if (!type.class || !instance || type.class.file.isTest) return;
    const { start, end } = type.class.definition.header ?? type.class.definition;
    const place = { path: type.class.file.path, start, end };
    const field = (name: string): Operand[] =>
      [findMember(inspector.run, instance, name, "field").found ?? []].flat().map((value) => ({ value, place }));
    this.forAll.push(...field(rules.kernel.forAll).flatMap(stepsIn));
    const { names } = inspector.setUp.routers;
    for (const [name, operand] of rules.kernel.named.flatMap(field).flatMap(fieldsOf))
      names.set(name, [...stepsIn(operand), ...(names.get(name) ?? [])]);
  }

  private ofController(type: HeapObject): Limited[] {
    let found = this.ofControllers.get(type);
    if (!found) this.ofControllers.set(type, (found = this.readController(type)));
    return found;
  }

  private readController(type: HeapObject): Limited[] {
    const { inspector, routing, rules } = this;
    const { run, setUp } = inspector;
    if (!type.class) return [];
    const { file, definition } = type.class;
    const place = { path: file.path, start: definition.start, end: definition.header?.end ?? definition.end };
    const frame = inspector.frameIn(type.class);
    const call = { at: definition, name: "", args: [] };
    const lister = methodOf(inspector, objectValue(type), rules.ofController[0]);
    if (lister?.closure?.definition.isStatic) {
      const value = run.evaluator.call(frame, objectValue(lister), { ...call, receiver: objectValue(type) });
      return flattened({ value, place }).map(
        (item) => setUp.routers.nodesIn(item.value)[0] ?? { steps: [stepOf(item)] },
      );
    }
    if (!classesOf(objectValue(type)).some((each) => constructorCalls(each, rules.ofController))) return [];
    const [node, instance] = [setUp.routers.make(routing, "part", place), newInstance(run, type)];
    setUp.routers.bind(instance, node);
    run.evaluator.instantiate(frame, type, call, instance);
    return node.children;
  }
}

function inherits(value: Value, pattern: string): boolean {
  return libraryNamesOf(value).some(({ path }) => matchesPattern(pattern, path));
}

function stepsIn(operand: Operand): Step[] {
  return flattened(operand).map((item) => stepOf(item));
}

function constructorCalls(type: HeapObject, methods: readonly string[]): boolean {
  let isFound = false;
  walkStatements(type.class?.definition.methods.find(({ name }) => name === CONSTRUCTOR)?.body ?? [], (node) => {
    isFound ||= node.kind === "call" && methods.includes(writtenName(node) ?? "");
  });
  return isFound;
}
