// Where the analysis starts: every module, then every handler, then every function that nothing has called.
import { CONSTRUCTOR, INITIALIZER } from "../languages/ir";
import { HTTP_REQUEST } from "../rules/vocabulary";
import { enter } from "./calls";
import { receiverOf } from "./classes";
import { deepTaints } from "./contents";
import { checkDecorators, declaredRegistration, isDeclaredAuthenticated } from "./handlers";
import type { Closure, HeapObject } from "./heap";
import { LimitError } from "../core/tooMuch";
import { indexMethods } from "./methodsByName";
import { exportsOf } from "./modules";
import { bindUnknownArguments, conventionalNames } from "./parameters";
import { newRoot, SEEN, type Backlog, type Frame, type Registration, type Run, type SourceFile } from "./run";
import { callSiblings } from "./siblings";
import { Junction } from "./store";
import type { Value } from "./value";
import { outerScope } from "./variables";

/** A function that is made many times, as by a factory, is started at most this often, unless each is a route. */
const MAX_STARTS = 4;
const MAX_EXPORT_DEPTH = 4;

export function analyzeFiles(run: Run, files: readonly SourceFile[]): void {
  for (const file of files) {
    const exports = exportsOf(run, file);
    if (file.isTarget && !file.isTest) markExported(exports, file, MAX_EXPORT_DEPTH);
  }
  indexMethods(run);
  run.reportsOnTestsOnly = files.every(({ isTarget, isTest }) => isTest || !isTarget);
  startAll(run, run.backlog, true);
}

function startAll(run: Run, backlog: Backlog, isOutermost: boolean): void {
  const started = new Set<HeapObject>();
  const startOnce = (object: HeapObject, registration?: Registration): void => {
    const { closure } = object;
    if (!closure || started.has(object)) return;
    started.add(object);
    if (!isWorthStarting(run, closure, registration, isOutermost)) return;
    if (isOutermost)
      Object.assign(run.store, { sharedBefore: run.store.tick(), sharedHoldsTaint: false, sharedHoldsInput: false });
    start(run, object, closure, registration);
  };
  while (backlog.functions.length + backlog.registrations.length > 0) {
    const functions = backlog.functions.splice(0);
    const declared = functions.flatMap(
      (object) => (object.closure && declaredRegistration(run, object, object.closure)) ?? [],
    );
    for (const registration of [...backlog.registrations.splice(0), ...declared])
      startOnce(registration.function, registration);
    for (const object of functions) if (object.closure?.isExported) startOnce(object);
    for (const object of functions) if (!object.closure?.wasCalled) startOnce(object);
    for (const { closure } of functions)
      if (closure) checkDecorators(frameOf(run, closure), closure.definition.decorators);
  }
}

function isWorthStarting(
  run: Run,
  { definition, file, scope }: Closure,
  registration: Registration | undefined,
  isOutermost: boolean,
): boolean {
  run.checkTime();
  if ((!file.isTarget && (!registration || run.reportsOnTestsOnly)) || definition.name === INITIALIZER) return false;
  if ((run.stepsByFile.get(file) ?? 0) > 2 * run.limits.fileSteps) {
    run.abandon(file, new LimitError());
    return false;
  }
  const starts = run.timesStarted.get(definition) ?? 0;
  const isRoute = isOutermost && registration !== undefined;
  const isNew =
    starts === 0 || isRoute || (starts < MAX_STARTS && (registration !== undefined || seesData(run, scope)));
  if (isNew) run.timesStarted.set(definition, starts + 1);
  return isNew;
}

function seesData({ store }: Run, innermost: HeapObject): boolean {
  for (
    let scope: HeapObject | undefined = innermost;
    scope && scope.born >= store.sharedBefore;
    scope = outerScope(scope)
  ) {
    if (scope.entries().some(([, value]) => value.taints.length > 0)) return true;
  }
  return false;
}

/** Calls the function from outside, then starts the functions that it made, and at last undoes what they all did. */
function start(run: Run, object: HeapObject, closure: Closure, registration: Registration | undefined): void {
  const { store, root: outerRoot } = run;
  const { definition, file } = closure;
  const frame = frameOf(run, closure);
  const effects = new Junction(store);
  const mostSteps = run.stepsAllowed(file, file.isTest || outerRoot.isTest);
  const root = (run.root = newRoot({ functions: [], registrations: [] }, store.barrier, mostSteps));
  try {
    const isLibraryCall = closure.isExported && !registration;
    const origin = isLibraryCall ? (definition.name === CONSTRUCTOR ? "option" : "parameter") : undefined;
    const takesRequest = !definition.isPrivate && conventionalNames(frame, definition).includes(HTTP_REQUEST);
    root.servesClient = outerRoot.servesClient || takesRequest || registration !== undefined;
    const isEntryPoint = !file.isTest && (registration?.isEntryPoint ?? takesRequest);
    root.entry = isEntryPoint ? labelOf(closure, registration) : outerRoot.entry;
    root.isTest = file.isTest || outerRoot.isTest;
    root.hasInput = outerRoot.hasInput;
    root.takesShortcuts = isLibraryCall || !root.servesClient;
    const args = bindUnknownArguments(run, closure, origin, registration);
    // A library's user may give any number of further arguments.
    const spread = isLibraryCall && definition.parameters.at(-1)?.rest === "items" ? args.pop() : undefined;
    const receiver = receiverOf(frame, object, closure);
    const at = definition.parameters[0] ?? definition;
    const result = enter(frame, closure, { at, name: definition.name, receiver, args, spread }, registration?.handler);
    if (isLibraryCall) for (const given of [result, receiver]) markExported(given, file, 2, root.startedAt);
    if (isLibraryCall) callSiblings(frame, closure, receiver);
    if (file.isTarget && isEntryPoint) recordEntryPoint(run, closure, registration, root.seen);
    store.isReachable = true;
    startAll(run, root.backlog, false);
  } catch (error) {
    run.abandon(file, error);
  }
  run.reserveSpent += Math.max(root.steps - run.limits.mostSteps, 0);
  run.stepsByFile.set(file, (run.stepsByFile.get(file) ?? 0) + root.steps);
  // What sets up shared state, such as a connection made on first use, holds for the other entry points too.
  const setUp = effects.changes.flatMap(({ cell, before }) =>
    cell.value && isEmpty(before) && !isEmpty(cell.value) && deepTaints(store, cell.value).length === 0
      ? { cell, value: cell.value }
      : [],
  );
  effects.discard();
  for (const { cell, value } of setUp) store.write(cell, value);
  run.root = outerRoot;
}

function frameOf(run: Run, { file, scope }: Closure): Frame {
  return { run, file, scope, loops: [] };
}

function isEmpty(value: Value | undefined): boolean {
  return !value || value.objects.length + value.apis.length === 0;
}

/** Marks the file's public functions that can be reached from a value, among the objects born since a time. */
function markExported(value: Value, file: SourceFile, depth: number, since = -Infinity): void {
  for (const object of value.objects) {
    const home = (object.closure ?? object.class)?.file ?? file;
    const isOtherModule = object.shape === "scope" && object !== file.scope;
    if (home !== file || isOtherModule || object.born < since || object.closure?.definition.isPrivate) continue;
    if (object.closure) object.closure.isExported = true;
    if (depth === 0) continue;
    const members = object
      .entries()
      .filter(([name]) => !name.startsWith("_"))
      .map(([, member]) => member);
    const inherited = object.shape === "scope" ? [] : object.parents;
    for (const member of [...members, ...inherited, ...(object.class?.methods.values() ?? [])]) {
      markExported(member, file, depth - 1, since);
    }
  }
}

function labelOf({ definition }: Closure, registration: Registration | undefined): string {
  const route = registration?.route;
  return route?.includes("/") ? route : definition.name;
}

function recordEntryPoint(run: Run, closure: Closure, registration: Registration | undefined, seen: number): void {
  const { definition, file } = closure;
  const route = registration?.route;
  const hasAuthentication =
    registration?.hasAuthentication === true ||
    (seen & SEEN.authentication) !== 0 ||
    isDeclaredAuthenticated(run, closure);
  const points = [
    seen & SEEN.input ? 3 : 0,
    seen & SEEN.sink ? 2 : 0,
    hasAuthentication ? 0 : 2,
    /^(POST|PUT|PATCH|DELETE)/.test(route ?? "") ? 2 : 0,
    // A route that names a record needs a check of who owns it.
    /[:{<]/.test(route ?? "") ? 1 : 0,
  ];
  const risk = points.reduce((sum, point) => sum + point);
  run.entryPoints.push({
    path: file.path,
    start: definition.start,
    end: definition.end,
    route,
    label: labelOf(closure, registration),
    hasAuthentication,
    risk,
  });
}
