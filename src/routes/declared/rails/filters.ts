// The filters that a Rails controller runs before an action: its bases', its concerns' and its own, less those it skips.
import type { HeapObject } from "../../../flow/state/heap";
import { objectValue, renamed, UNKNOWN, type Value } from "../../../flow/state/value";
import { RAILS_FILTERS } from "../../../rules/routing/rails";
import type { Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { type ClassObject, instanceOf, isClass, methodOf, ownMethod } from "../classes";
import { allOf, type Answer, not } from "../pathPatterns";
import { type NotedCall, Recorder } from "../recorder";
import type { RouteFacts } from "../routeFacts";
import { settle, truthFor } from "../settling";
import { filterStep, IDENTITY, statedStep } from "../steps";
import { constantText, functionIn, itemsOf, textsIn } from "../values";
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
    const applies = (declaration: Declaration) => this.applies(declaration, controller, facts);
    return this.chainOf(controller).flatMap((filter): Step[] => {
      const runs = applies(filter);
      const skips = filter.skips.map(applies);
      const skip = filter.skips[skips.indexOf(true)];
      if (runs === false || skip) return [];
      const isConditional = runs === undefined || skips.includes(undefined);
      return [{ ...settle(this.inspector, stepOf(filter, controller, receiver), facts), isConditional }];
    });
  }

  /** Undefined where that depends on the request or on a setting. */
  private applies({ call, options }: Declaration, controller: ClassObject, facts: RouteFacts): Answer {
    const lists = (key: string): Answer => {
      const actions = itemsOf(options.get(key)).map(constantText);
      return actions.includes(facts.action) || (actions.includes(undefined) ? undefined : false);
    };
    const holds = (condition: Value): Answer => {
      const test = functionIn(condition) ?? methodOf(controller, constantText(condition) ?? "");
      return test && truthFor(this.inspector, test, instanceOf(this.inspector, controller), facts);
    };
    const answers = [
      options.has("only") ? lists("only") : true,
      not(lists("except")),
      ...itemsOf(options.get("if")).map(holds),
      ...itemsOf(options.get("unless")).map(holds).map(not),
      call.isConditional ? undefined : true,
    ];
    return allOf(answers);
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
