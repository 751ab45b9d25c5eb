import type { Span } from "../core/document";
import type { Decorator, FunctionDefinition, Parameter } from "../languages/ir";
import { matchesPattern } from "../rules/pattern";
import type { ParameterModel } from "../rules/schema";
import { MARKS, USER_INPUT, type Origin } from "../rules/vocabulary";
import { withType } from "./classes";
import { addAnywhere, hasShape, newList, partsOf } from "./contents";
import { evaluate } from "./expressions";
import { decoratorMatches } from "./handlers";
import type { Closure } from "./heap";
import { readApis } from "./library";
import { replaceAt } from "./members";
import { writtenName } from "./names";
import { passingThrough, stepAt, type Frame, type Invocation, type Registration, type Run } from "./run";
import { join, mapTaints, objectValue, taintedValue, UNKNOWN, type Value } from "./value";

/** `passed` adds the call to an argument's trace. */
export function bindParameters(
  frame: Frame,
  definition: FunctionDefinition,
  call: Invocation,
  passed: (value: Value) => Value,
): void {
  const { store } = frame.run;
  const { parameters } = definition;
  const isThroughClass = definition.receiverIsParameter && (!call.receiver || hasShape(call.receiver, "class"));
  const takesReceiver = isThroughClass && (call.receiver !== undefined || call.args.length > parameters.length);
  const hasCallback = parameters.at(-1)?.rest === "callback" && hasShape(call.args.at(-1), "function");
  const args = takesReceiver ? call.args.slice(1) : hasCallback ? call.args.slice(0, -1) : call.args;
  if (definition.receiver)
    frame.scope.cell(definition.receiver).value = (takesReceiver ? call.args[0] : call.receiver) ?? UNKNOWN;

  const conventions = conventionalNames(frame, definition);
  parameters.forEach((parameter, position) => {
    let value: Value | undefined;
    if (parameter.rest === "items") value = newList(store, args.slice(position).map(passed), call.spread);
    else if (parameter.rest === "callback") value = hasCallback ? call.args.at(-1) : undefined;
    else if (parameter.rest === "entries" || (parameter.takesNames && call.named && !args[position]))
      value = remainingNames(frame, parameters, call);
    else
      value =
        call.named?.get(parameter.name) ?? args[position] ?? (call.spread && partsOf(call.spread, parameter.name));
    if (value) value = passingThrough(frame, parameter, passed(value));
    value ??= parameter.fallback ? evaluate(frame, parameter.fallback) : UNKNOWN;

    const convention = conventions[position];
    if (convention && value.objects.length === 0 && !value.apis.some(({ path }) => path === convention)) {
      value = join(named(frame, parameter, convention), value);
    }
    store.write(frame.scope.cell(parameter.name), parameter.type ? withDeclaredType(frame, parameter, value) : value);
  });
}

/** The arguments of a call from outside: by a framework, by a user of the library (with `origin`), or by anyone. */
export function bindUnknownArguments(
  run: Run,
  closure: Closure,
  origin: Origin | undefined,
  registration?: Registration,
): Value[] {
  const handler = registration?.handler;
  const frame: Frame = { run, file: closure.file, scope: closure.scope, loops: [] };
  const conventions = conventionalNames(frame, closure.definition);
  return closure.definition.parameters.map((parameter, position) => {
    if (conventions[position]) return UNKNOWN;
    const decorated = suppliedByDecorator(frame, parameter.name, parameter.decorators, parameter);
    if (decorated) return decorated;
    const positional = handler?.parameters?.[position];
    if (positional && !conventions.includes(positional)) return named(frame, parameter, positional);
    if (!canHoldText(frame, parameter)) return UNKNOWN;
    if (handler?.injectsClasses && parameter.type && evaluate(frame, parameter.type).objects.length > 0) return UNKNOWN;
    if (registration && !isGivenText(registration, parameter.name)) return UNKNOWN;
    if (handler) return handler.otherParameters ? named(frame, parameter, handler.otherParameters) : UNKNOWN;
    if (!origin) return UNKNOWN;
    const label = `${parameter.name}@${parameter.start}/`;
    return taintedValue([{ origin, label, safeFor: 0, marks: MARKS.structured, trace: stepAt(frame, parameter) }]);
  });
}

/** A route can make a parameter a number, as `<int:id>` and `{id:int}` do. */
function isGivenText({ route = "", handler, function: { closure } }: Registration, name: string): boolean {
  const parts = route.match(/[<{][\w:]+[>}]/g)?.map((part) => part.slice(1, -1).split(":")) ?? [];
  const part = parts.find((words) => words.includes(name));
  if (part) return !part.some((word) => word !== name && /^(int|long|float|uuid|guid)$/.test(word));
  const decorators = closure?.definition.decorators ?? [];
  const hasOneRouteAndWrapper =
    decorators.length > 1 && new Set(decorators.map(writtenName)).size === decorators.length;
  return !(handler.takesRouteOnly && route.includes("/") && hasOneRouteAndWrapper);
}

/** What a framework puts into a parameter or a field because of its decorator. */
export function suppliedByDecorator(
  frame: Frame,
  name: string,
  decorators: readonly Decorator[],
  at: Span | undefined = decorators[0],
): Value | undefined {
  const model = frame.file.rules.parameters.find(
    ({ decorator }) => decorator && decorators.some((given) => decoratorMatches(frame, given, decorator)),
  );
  return model && at && named(frame, { name, start: at.start, end: at.end }, model.is ?? USER_INPUT);
}

/** Writes what the parameters that are references hold to the caller's variables. */
export function writeBack(caller: Frame, { definition, scope }: Frame, { site, args }: Invocation): void {
  if (!definition || !site) return;
  const written = site.args.filter(({ name }) => !name);
  // The receiver of an extension comes before what is written.
  const unwritten = definition.isExtension ? args.length - written.length : 0;
  definition.parameters.forEach(({ name, isReference, rest }, position) => {
    if (rest) written.length = 0;
    const argument = site.args.find((given) => given.name === name) ?? written[position - unwritten];
    if (isReference) replaceAt(caller, argument?.value, scope.get(name) ?? UNKNOWN);
  });
}

/** What the parameters' names alone say that they are, as `(req, res)` does. */
export function conventionalNames({ file }: Frame, definition: FunctionDefinition): (string | undefined)[] {
  let names = file.rules.conventions.get(definition);
  if (!names) {
    const { parameters } = definition;
    const fits = (pattern: string | undefined, position: number): boolean =>
      pattern === undefined || matchesPattern(pattern, parameters[position]?.name ?? "");
    names = parameters.map((_, position) => {
      const isMatch = (model: ParameterModel): boolean =>
        !model.decorator &&
        fits(model.named, position) &&
        fits(model.before, position + 1) &&
        fits(model.after, position - 1);
      const model = file.rules.parameters.find(isMatch);
      return model && (model.is ?? USER_INPUT);
    });
    file.rules.conventions.set(definition, names);
  }
  return names;
}

function named(frame: Frame, parameter: Span & { name: string }, name: string): Value {
  const value = readApis(frame, parameter, [frame.file.rules.named(name)], UNKNOWN);
  return mapTaints(value, (taint) => ({ ...taint, label: `${taint.label}${parameter.name}/` }));
}

function withDeclaredType(frame: Frame, { type, rest }: Parameter, value: Value): Value {
  return type && !rest ? withType(frame, evaluate(frame, type), value) : value;
}

/** A parameter of a library's type, such as a connection, is an object that the framework supplies. */
function canHoldText(frame: Frame, { type }: Parameter): boolean {
  const typeName = type && writtenName(type);
  if (typeName && frame.file.rules.written(undefined, typeName).models.serviceTypes.length > 0) return false;
  const { apis, objects } = type ? evaluate(frame, type) : UNKNOWN;
  if (objects[0]?.class?.definition.isAbstract) return false;
  const isBuiltIn = (path: string): boolean => type?.kind !== "import" && !path.includes(".");
  return apis.length === 0 || apis.some(({ path, models }) => models.textTypes.length > 0 || isBuiltIn(path));
}

function remainingNames({ run: { store } }: Frame, parameters: Parameter[], call: Invocation): Value {
  const rest = store.allocate("map");
  call.named?.forEach((value, name) => {
    if (!parameters.some((parameter) => parameter.name === name)) store.write(rest.cell(name), value);
  });
  const unnamed = call.spread ?? (call.site ? undefined : call.args[parameters.length - 1]);
  if (unnamed) addAnywhere(store, rest, unnamed);
  return objectValue(rest);
}
