// The filters that a Rails controller declares or inherits from its bases and concerns, each with the skips of it.
import { groupBy } from "../../../core/groupBy";
import type { HeapObject } from "../../../flow/state/heap";
import { objectValue, UNKNOWN, type Value } from "../../../flow/state/value";
import type { SourceFile } from "../../../flow/world/world";
import { RAILS_FILTERS } from "../../../rules/routing/rails";
import type { Inspector } from "../../inspector";
import { ancestry, classesNamed, type ClassObject, isClass, ownMethod } from "../classes";
import { type NotedCall, Recorder } from "../recorder";
import { constantText, functionIn, itemsOf, textsIn } from "../values";
import type { Options } from "./scope";

export interface Declaration {
  call: NotedCall;
  options: Options;
}

export interface Filter extends Declaration {
  /** A method's name, a block, or an object. */
  subject: Value;
  skips: Declaration[];
}

export class FilterChains {
  private readonly chains = new Map<ClassObject, Filter[]>();
  /** The function that each class's body has become, by where it starts. */
  private readonly bodies = new Map<string, HeapObject>();
  /** A concern's `ClassMethods` become those of what includes it. */
  private readonly classMethods: Map<SourceFile, ClassObject[]>;

  constructor(private readonly inspector: Inspector) {
    this.classMethods = groupBy(classesNamed(inspector, "ClassMethods"), (type) => type.class.file);
    for (const object of inspector.world.backlog.functions) {
      const { definition, file, owner } = object.closure ?? {};
      if (definition?.receiver && !owner) this.bodies.set(`${file?.path} ${definition.start}`, object);
    }
  }

  of(controller: ClassObject): Filter[] {
    const known = this.chains.get(controller);
    if (known) return known;
    this.chains.set(controller, []);
    const { superclass, mixins } = parentsOf(controller);
    let chain = superclass ? this.of(superclass) : [];
    for (const declaration of this.declarationsOf(controller, mixins)) chain = withDeclaration(chain, declaration);
    this.chains.set(controller, chain);
    return chain;
  }

  private declarationsOf(controller: ClassObject, mixins: readonly ClassObject[]): Declaration[] {
    const self = objectValue(controller);
    const classMethods = ancestry(controller).flatMap((type) => this.classMethods.get(type.class.file) ?? []);
    const macroOf = ({ name, callee }: NotedCall): HeapObject | undefined =>
      functionIn(callee) ? undefined : classMethods.map((holder) => ownMethod(holder, name)).find(Boolean);
    const recorder: Recorder = new Recorder(this.inspector, {
      notes: (call) => declaresFilters(call) || macroOf(call) !== undefined,
      hear(call) {
        if (RAILS_FILTERS.blocks.test(call.name)) recorder.run(functionIn(call.args.at(-1)), [call.result]);
        else recorder.run(macroOf(call), call.args, self, call.named);
      },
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

/** Any other block that a library is given is for later, and is noted only so that it does not run. */
function declaresFilters({ name, callee, args }: NotedCall): boolean {
  const { adds, skips, macros, skipsMacro } = RAILS_FILTERS;
  const takesBlock = !functionIn(callee) && !name.startsWith("each") && args.some(functionIn);
  return takesBlock || macros.has(name) || [adds, skips, skipsMacro].some((kind) => kind.test(name));
}

/** Mixins are lowered to bases that come before the superclass, the latest first. */
export function parentsOf(type: ClassObject): { superclass?: ClassObject; mixins: ClassObject[] } {
  const parents = type.parents.map(({ objects }) => objects.find(isClass));
  const isMain = parents.at(-1)?.class.definition.name.startsWith("<") === true;
  const [superclass, ...mixins] = parents.reverse().slice(isMain ? 1 : 0);
  return { superclass: superclass === type ? undefined : superclass, mixins: mixins.filter(isClass) };
}

function optionsOf({ within, args, named }: NotedCall): Options {
  const outer = within?.name === "with_options" ? optionsOf(within) : [];
  return new Map([...outer, ...(tableIn(args.at(-1))?.entries() ?? []), ...named]);
}

function tableIn(value: Value | undefined): HeapObject | undefined {
  return value?.objects.find(({ shape, parents }) => shape === "map" || (shape === "object" && parents.length === 0));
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
  const subjects = args.flatMap(itemsOf).filter((given) => !tableIn(given));
  const added = subjects.map((subject) => ({ ...declaration, subject, skips: [] }));
  // Naming a filter again replaces it, with its `only` and `except`.
  const kept = chain.filter((filter) => !names.includes(nameOf(filter)));
  return name.startsWith("prepend") ? [...added, ...kept] : [...kept, ...added];
}
