// The filters that a Rails controller runs before an action: its bases', its concerns' and its own, less those it skips.
import type { HeapObject } from "../../../flow/state/heap";
import { objectValue, renamed, UNKNOWN, type Value } from "../../../flow/state/value";
import { RAILS_FILTERS } from "../../../rules/routing/rails";
import type { Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { type ClassObject, instanceOf, isClass, methodOf, ownMethod } from "../classes";
import { allOf, type Answer, anyOf, not } from "../pathPatterns";
import { type NotedCall, Recorder } from "../recorder";
import type { RouteFacts } from "../routeFacts";
import { settle, truthFor } from "../settling";
import { filterStep, IDENTITY, statedStep } from "../steps";
import { constantText, functionIn, itemsOf, textsIn } from "../values";
import { asOneMethod, type Condition } from "./conditions";
import type { Options } from "./scope";

interface Declaration {
  call: NotedCall;
  options: Options;
}

interface Filter extends Declaration {
  /** A method's name, a block, or an object. */
  subject: Value;
  skips: Declaration[];
}

export class Filters {
  private readonly chains = new Map<ClassObject, Filter[]>();
  private readonly methods = new Map<string, HeapObject>();
  /** The function that each class's body has become, by where it starts. */
  private readonly bodies = new Map<string, HeapObject>();

  constructor(private readonly inspector: Inspector) {
    for (const object of inspector.world.backlog.functions) {
      const { definition, file, owner } = object.closure ?? {};
      if (definition?.receiver && !owner) this.bodies.set(`${file?.path} ${definition.start}`, object);
    }
  }

  stepsOf(controller: ClassObject, facts: RouteFacts): Step[] {
    const receiver = instanceOf(this.inspector, controller);
    return this.chainOf(controller).flatMap((filter): Step[] => {
      const own = this.reachOf(filter, controller, facts);
      const skips = filter.skips
        .map((skip) => this.reachOf(skip, controller, facts))
        .filter(({ answer }) => answer !== false);
      if (own.answer === false || skips.some(({ answer, open }) => answer && open.length === 0)) return [];
      const step = stepOf(filter, controller, receiver);
      const isMethod = step.receiver === receiver;
      const isConditional = !own.answer || skips.length > 0 || (!isMethod && own.open.length > 0);
      const needsMethod = isMethod && (own.open.length > 0 || functionIn(filter.subject));
      const value = needsMethod ? objectValue(this.methodFor(filter, own.open)) : step.value;
      return [settle(this.inspector, { ...step, value, isConditional }, facts)];
    });
  }

  /** Whether it is about the action, and the conditions that only a request can decide. */
  private reachOf(
    { call, options }: Declaration,
    controller: ClassObject,
    facts: RouteFacts,
  ): { answer: Answer; open: Condition[] } {
    const lists = (key: string): Answer =>
      anyOf(
        itemsOf(options.get(key)).map((item) =>
          item.constant === undefined ? undefined : item.constant === facts.action,
        ),
      );
    const holds = ({ test, wanted }: Condition): Answer => {
      const method = functionIn(test) ?? methodOf(controller, constantText(test) ?? "");
      const truth = method && truthFor(this.inspector, method, instanceOf(this.inspector, controller), facts);
      return wanted ? truth : not(truth);
    };
    const answer = allOf([
      !options.has("only") || lists("only"),
      not(lists("except")),
      !call.isConditional || undefined,
    ]);
    const conditions = [true, false].flatMap((wanted) =>
      itemsOf(options.get(wanted ? "if" : "unless")).map((test) => ({ test, wanted })),
    );
    if (answer === false || conditions.some((condition) => holds(condition) === false))
      return { answer: false, open: [] };
    return { answer, open: conditions.filter((condition) => holds(condition) === undefined) };
  }

  private methodFor({ call, subject }: Filter, conditions: readonly Condition[]): HeapObject {
    const names = [subject, ...conditions.map(({ test }) => test)].map(
      (value) => value.constant ?? value.objects[0]?.born,
    );
    const key = [call.place.path, call.place.start, ...names].join(" ");
    const method = this.methods.get(key) ?? asOneMethod(this.inspector, call, subject, conditions);
    this.methods.set(key, method);
    return method;
  }

  private chainOf(controller: ClassObject): Filter[] {
    const known = this.chains.get(controller);
    if (known) return known;
    this.chains.set(controller, []);
    const { superclass, mixins } = parentsOf(controller);
    let chain = superclass ? this.chainOf(superclass) : [];
    for (const declaration of this.declarationsOf(controller, mixins)) chain = withDeclaration(chain, declaration);
    this.chains.set(controller, chain);
    return chain;
  }

  private declarationsOf(controller: ClassObject, mixins: readonly ClassObject[]): Declaration[] {
    const { adds, skips, blocks, macros, skipsMacro } = RAILS_FILTERS;
    const self = objectValue(controller);
    const recorder: Recorder = new Recorder(this.inspector, {
      notes: ({ name, callee, args }) =>
        (blocks.test(name) ? args.some(functionIn) : adds.test(name) || skips.test(name)) ||
        macros.has(name) ||
        skipsMacro.test(name) ||
        // Any other block is for later.
        (!functionIn(callee) && !/^each/.test(name) && args.some(functionIn)),
      hear: ({ name, args, result }) => blocks.test(name) && recorder.run(functionIn(args.at(-1)), [result]),
    });
    const included = new Set<ClassObject>();
    const runBody = ({ class: { file, definition } }: ClassObject) =>
      recorder.run(this.bodies.get(`${file.path} ${definition.start}`), [], self);
    const include = (mixin: ClassObject): void => {
      if (included.has(mixin)) return;
      included.add(mixin);
      parentsOf(mixin).mixins.forEach(include);
      runBody(mixin);
      recorder.run(ownMethod(mixin, "included"), [self], objectValue(mixin));
    };
    mixins.forEach(include);
    runBody(controller);
    return recorder.calls.map((call) => ({ call, options: optionsOf(call) }));
  }
}

/** Mixins are lowered to bases that come before the superclass, the latest first. */
export function parentsOf(type: ClassObject): { superclass?: ClassObject; mixins: ClassObject[] } {
  const parents = type.parents.map(({ objects }) => objects.find(isClass));
  const isMain = parents.at(-1)?.class.definition.name.startsWith("<") === true;
  const [superclass, ...mixins] = parents.reverse().slice(isMain ? 1 : 0);
  return { superclass: superclass === type ? undefined : superclass, mixins: mixins.filter(isClass) };
}

function optionsOf(call: NotedCall | undefined): Options {
  if (!call) return new Map();
  const table = call.args.at(-1)?.objects.find(({ shape, parents }) => shape !== "list" && parents.length === 0);
  return new Map([...optionsOf(call.within), ...(table?.entries() ?? []), ...call.named]);
}

function withDeclaration(chain: readonly Filter[], declaration: Declaration): Filter[] {
  const { name, args } = declaration.call;
  const nameOf = ({ subject, call }: Filter): string | undefined =>
    RAILS_FILTERS.macros.has(call.name) ? call.name.replace("load_and_", "") : constantText(subject);
  const macro = RAILS_FILTERS.skipsMacro.exec(name)?.[1]?.replace("load_and_", "");
  const names: (string | undefined)[] = macro ? [macro] : textsIn(...args);
  if (macro ?? RAILS_FILTERS.skips.test(name)) {
    return chain.map((filter) =>
      names.includes(nameOf(filter)) ? { ...filter, skips: [...filter.skips, declaration] } : filter,
    );
  }
  if (RAILS_FILTERS.macros.has(name)) return [...chain, { ...declaration, subject: UNKNOWN, skips: [] }];
  if (!RAILS_FILTERS.adds.test(name)) return [...chain];
  const subjects = args
    .flatMap(itemsOf)
    .filter((given) => constantText(given) ?? functionIn(given) ?? given.objects[0]?.parents[0]);
  const added = subjects.map((subject) => ({ ...declaration, subject, skips: [] }));
  // Naming a filter again replaces it, with its `only` and `except`.
  const kept = chain.filter((filter) => !names.includes(nameOf(filter)));
  return name.startsWith("prepend") ? [...added, ...kept] : [...kept, ...added];
}

function stepOf({ call, subject }: Filter, controller: ClassObject, receiver: Value): Step {
  const macro = RAILS_FILTERS.macros.get(call.name);
  if (macro) return statedStep(call, macro === "identity" ? IDENTITY : macro);
  const name = constantText(subject);
  const mention = { name: name ?? call.name, place: call.place };
  const [object] = subject.objects;
  if (object && !object.closure) {
    const method = methodOf(object, "before") ?? methodOf(object, "around");
    return method ? filterStep(mention, method, subject) : statedStep(mention, "unknown");
  }
  const filter = object ?? methodOf(controller, mention.name);
  if (filter) return filterStep(mention, filter, receiver);
  const value = renamed(UNKNOWN, [controller.class.file.rules.written(undefined, mention.name)]);
  return { kind: "middleware", ...mention, value, receiver, args: [] };
}
