// Reads Rails' routes, as its router draws them.
import { posix } from "node:path";
import type { HeapObject } from "../../../flow/state/heap";
import { constantValue, type Value } from "../../../flow/state/value";
import type { SourceFile } from "../../../flow/world/world";
import type { Expression } from "../../../languages/ir";
import type { Place } from "../../../rules/detection";
import { RAILS_ROUTES, RESOURCE_ACTIONS } from "../../../rules/routing/rails";
import { HOLE } from "../../../rules/vocabulary";
import type { Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { type NotedCall, Recorder } from "../recorder";
import { constantText, entriesOf, fieldOf, functionIn, textsIn, textWithHoles, upperCaseNames } from "../values";
import { constraintSteps, deviseSteps } from "./constraints";
import {
  atLevel,
  type Level,
  ofResource,
  optionText,
  type Options,
  OUTERMOST,
  outsideResource,
  type Scope,
  scoped,
} from "./scope";

export interface DrawnRoute {
  methods: string[];
  /** As Rails writes it, with its optional parts. */
  path: string;
  place: Place;
  module: string;
  controller?: string;
  action?: string;
  /** What an action that the path names must match. The lowering gives a regular expression as its text. */
  actionPattern?: string;
  /** A resource stands for it, whether or not the controller has the action. */
  isImplied?: boolean;
  /** Another application answers. */
  isMounted?: boolean;
  /** The engine whose route it is, and the one that it mounts. */
  engine?: string;
  mountedEngine?: string;
  steps: Step[];
}

const LEVELS = /^(member|collection|new|nested)$/;
const CONTROLLER_AND_ACTION_AS_PATH = /^\/?([-\w]+(?:\/[-\w]+)*)\/([-\w]+)$/;
/** What a `scope` hands on to the lines in it as it is. */
const INHERITED_OPTION = /^(only|except|via|to|on)$/;

export class Drawing {
  readonly routes: DrawnRoute[] = [];
  private readonly recorder: Recorder;
  private readonly concerns = new Map<string, HeapObject | undefined>();
  private readonly drawn = new Set<SourceFile>();
  private scope = OUTERMOST;
  private engine: string | undefined;

  constructor(private readonly inspector: Inspector) {
    this.recorder = new Recorder(inspector, { notes: (call) => this.isRouting(call), hear: (call) => this.hear(call) });
  }

  draw(file: SourceFile | undefined): void {
    if (!file || this.drawn.has(file)) return;
    this.drawn.add(file);
    this.recorder.rerun(file);
  }

  private isRouting({ name, site, receiver, callee, args }: NotedCall): boolean {
    const hasBlock = functionIn(args.at(-1)) !== undefined;
    const holder = site?.callee.kind === "member" ? site.callee.object : undefined;
    const isOnMapper = (holder?.kind === "name" && holder.name === "self") || this.recorder.behind(receiver);
    if (!isOnMapper) return hasBlock && /^(draw|prepend|append)$/.test(name);
    return !functionIn(callee) && (RAILS_ROUTES.verbs.test(name) || RAILS_ROUTES.blocks.test(name));
  }

  private hear(call: NotedCall): void {
    const { name, args } = call;
    const [outer, outerEngine] = [this.scope, this.engine];
    const options = new Map([...outer.options, ...call.named]);
    const block = call.site?.args.at(-1)?.isCallback ? functionIn(args.at(-1)) : undefined;
    const given = block ? args.slice(0, -1) : args;
    const texts = given.filter(({ objects }) => objects.length === 0).map(textWithHoles);
    const steps = [...outer.steps, ...constraintSteps(call, given), ...deviseSteps(call, given)];
    const scope = { ...outer, steps };
    const enter = (inner: Scope): void => {
      this.scope = inner;
      this.recorder.run(block, [call.result]);
    };
    if (RAILS_ROUTES.verbs.test(name)) this.addMatches(call, scope, given, options);
    else if (name === "resources" || name === "resource") {
      for (const resource of textsIn(...given)) {
        const inner = ofResource({ ...scope, options: new Map() }, name, resource, options);
        enter(inner);
        this.addConcerns(textsIn(options.get("concerns")));
        this.addActions(call, inner, options);
      }
    } else if (name === "concern") this.concerns.set(texts[0] ?? "", block);
    else if (name === "concerns") this.addConcerns(textsIn(...given));
    else if (name === "draw" && !block) this.draw(this.furtherFile(call, texts[0]));
    else if (name !== "redirect") {
      this.engine = engineIn(call.site?.callee) ?? outerEngine;
      enter(innerScope(scope, name, texts, options));
    }
    [this.scope, this.engine] = [outer, outerEngine];
  }

  private furtherFile({ place }: NotedCall, name = ""): SourceFile | undefined {
    const wanted = posix.join(place.path.replace(/(^|\/)config\/routes\b.*/, "$1"), `config/routes/${name}.rb`);
    return this.inspector.files.find(({ path }) => path === wanted);
  }

  private addConcerns(names: readonly string[]): void {
    for (const name of names) {
      const block = this.concerns.get(name);
      // A concern that names itself would never end.
      this.concerns.delete(name);
      this.recorder.run(block);
      this.concerns.set(name, block);
    }
  }

  private addActions({ place }: NotedCall, scope: Scope, options: Options): void {
    const [only, except] = [options.get("only"), textsIn(options.get("except"))];
    for (const { action, methods, on, path = "" } of RESOURCE_ACTIONS) {
      const isWanted = only ? textsIn(only).includes(action) : action !== "index" || scope.level === "resources";
      if (!isWanted || except.includes(action)) continue;
      // A page that is asked for by name may have a view in a language that is not read.
      const isImplied = !only || !methods.includes("GET");
      const route = { ...atLevel(scope, on), methods, place, action, isImplied, engine: this.engine };
      this.routes.push({ ...route, path: `${route.path}/${path}` });
    }
  }

  private addMatches(call: NotedCall, outer: Scope, given: readonly Value[], options: Options): void {
    const { name, place } = call;
    const [pair] = entriesOf(given.at(-1));
    const on = constantText(options.get("on")) ?? (outer.level === "resource" ? "member" : "");
    const scope = scoped(LEVELS.test(on) ? atLevel(outer, on as Level) : outsideResource(outer), options, "");
    const common = { place, module: scope.module, steps: scope.steps, engine: this.engine };
    if (name === "mount") {
      const path = `${scope.path}/${optionText(options, "at") ?? pair?.[1].text ?? HOLE}`;
      const mountedEngine = engineIn(call.site?.args[0]?.value);
      this.routes.push({ ...common, methods: ["ANY"], path, isMounted: true, mountedEngine });
      return;
    }
    const via = name === "match" ? upperCaseNames(options.get("via")) : [name === "root" ? "GET" : name.toUpperCase()];
    const methods = via.length === 0 || via.includes("ALL") ? ["ANY"] : via;
    const target = name === "root" ? (given[0] ?? options.get("to")) : (pair?.[1] ?? options.get("to"));
    const paths = name === "root" ? [""] : pair ? [pair[0]] : given.map(textWithHoles);
    const actionPattern = constantText(fieldOf(options.get("constraints"), "action") ?? options.get("action"));
    const isRedirect = this.recorder.behind(target)?.name === "redirect";
    for (const written of paths) {
      const isResourcesOwn = /^(member|collection|new)$/.test(scope.level ?? "") && isCanonical(written);
      const path = `${scope.path}/${optionText(options, "path") ?? (isResourcesOwn ? "" : written)}`;
      const text = constantText(target);
      const answering = target && text === undefined ? { isMounted: !isRedirect } : actionOf(scope, written, text);
      this.routes.push({ ...common, methods, path, ...answering, actionPattern });
    }
  }
}

function innerScope(scope: Scope, name: string, texts: readonly string[], options: Options): Scope {
  const [first = ""] = texts;
  const inherited = new Map([...options].filter(([key]) => INHERITED_OPTION.test(key)));
  switch (name) {
    case "namespace": {
      const own = new Map([["module", constantValue(first)], ...options]);
      return { ...scoped(outsideResource(scope), own, optionText(options, "path") ?? first), options: inherited };
    }
    case "scope":
      return { ...scoped(scope, options, texts.length > 0 ? texts.join("/") : undefined), options: inherited };
    case "controller":
      return { ...scope, controller: first };
    case "defaults":
      return scoped(scope, options, "");
    case "with_options":
      return { ...scope, options };
    case "shallow":
      return { ...scope, isShallow: true };
    default:
      return LEVELS.test(name) ? atLevel(scope, name as Level) : scope;
  }
}

function isCanonical(written: string): boolean {
  return RESOURCE_ACTIONS.some(({ action, path }) => action === written && !path);
}

function actionOf(
  scope: Scope,
  written: string,
  target: string | undefined,
): Pick<DrawnRoute, "controller" | "action"> {
  if (target?.includes("#")) {
    const [controller, action] = target.split("#");
    return { controller: controller || scope.controller, action };
  }
  const action = target ?? scope.action;
  if (action) return { controller: scope.controller, action };
  const plain = written.replace(/\(\.:format\)$/, "").replaceAll("-", "_");
  const [, controller = scope.controller, named = plain.replace(/^\//, "")] =
    CONTROLLER_AND_ACTION_AS_PATH.exec(plain) ?? [];
  return { controller, action: /^\w+$/.test(named) ? named : undefined };
}

/** `Shop` in `Shop::Engine.routes.draw`, and in `Shop::Engine => "/shop"`. */
function engineIn(node: Expression | undefined): string | undefined {
  if (node?.kind === "import") return /^(.+)\.Engine$/.exec(node.choices.at(-1)?.specifier ?? "")?.[1];
  if (node?.kind === "object") return engineIn(node.entries[0]?.key);
  return node?.kind === "call" ? engineIn(node.callee) : node?.kind === "member" ? engineIn(node.object) : undefined;
}
