// Walks the tree of routers, and gives each route its full path and the steps that come before it.
import { LimitError } from "../../core/tooMuch";
import type { Value } from "../../flow/state/value";
import { HOLE } from "../../rules/vocabulary";
import type { Step } from "../endpoint";
import { fullPath } from "../paths";
import { ANY_METHOD } from "./methods";
import { covers } from "./pathMatch";
import type { Answer, Branch, RouteNode } from "./routeNode";

/** Routers that are mounted in each other many times multiply. */
const MAX_VISITS = 200_000;

/** Middleware, with the routes for which it runs. */
export interface Layer {
  steps: readonly Step[];
  branches: readonly Branch[];
  /** Without it, for all. */
  pattern?: string;
  isExact?: boolean;
  parameter?: string;
  methods?: readonly string[];
  /** It also runs for later routes outside its router. */
  lasts?: boolean;
  onUse?(path: string): void;
}

/** All that the nodes above a route say of it. */
export interface Context {
  pieces: readonly string[];
  methods?: string[];
  skipped: readonly string[];
  branches: readonly Branch[];
  controller?: Value;
  group: RouteNode;
  isLoose: boolean;
  /** The patterns for which an outer router hands requests on. */
  delegations: readonly string[];
  /** The layers before this one are those of an outer application, whose dependencies are not handed down. */
  firstOwnLayer?: number;
  /** The last piece is the key of a procedure, to which further keys are joined. */
  endsInKey?: boolean;
}

export type Visitor = (node: RouteNode, answer: Answer, context: Context, listing: Listing) => void;

export class Listing {
  readonly layers: Layer[] = [];
  private readonly open = new Set<RouteNode>();
  private visits = 0;

  constructor(private readonly visitor: Visitor) {}

  /** A router that was never mounted has a prefix that is not known, unless it has one of its own. */
  list(root: RouteNode): void {
    const isLoose = root.kind !== "application" || root.isLoose === true;
    const pieces = root.kind !== "application" && !root.paths[0] ? [HOLE] : [];
    this.layers.push({ steps: root.wrappers ?? [], branches: [] });
    const isWhole = root.routing.separator !== undefined;
    this.visit(
      root,
      { pieces, skipped: [], branches: [], group: root, isLoose: isLoose && !isWhole, delegations: [] },
      false,
    );
  }

  /** Nothing if an outer router never hands such a request on. */
  stepsFor(method: string, path: string, context: Context): Step[] | undefined {
    if (context.delegations.some((pattern) => covers(pattern, path, false) === "no")) return undefined;
    return this.layers.flatMap((layer, position) => {
      const { branches, pattern, isExact = false, parameter, methods, onUse } = layer;
      const steps =
        position < (context.firstOwnLayer ?? 0) ? layer.steps.filter(({ kind }) => kind !== "dependency") : layer.steps;
      const match = pattern === undefined ? "yes" : covers(pattern, path, isExact);
      const isForMethod = !methods || methods.includes(method) || methods.includes(ANY_METHOD);
      if (match === "no" || !isForMethod || (parameter && !path.includes(`{${parameter}}`))) return [];
      if (match === "yes") onUse?.(path);
      const isSure = match === "yes" && branches.every((branch) => context.branches.includes(branch));
      return isSure ? steps : steps.map((step) => ({ ...step, isConditional: true }));
    });
  }

  private visit(node: RouteNode, outer: Context, isPrefixReplaced: boolean): void {
    if (this.open.has(node)) return;
    if (++this.visits > MAX_VISITS) throw new LimitError();
    this.open.add(node);
    const paths = isPrefixReplaced || node.paths.length === 0 ? [undefined] : node.paths;
    const around = node.kind === "application" ? { ...outer, firstOwnLayer: this.layers.length } : outer;
    for (const path of paths) this.visitAt(node, contextIn(node, path, around));
    this.open.delete(node);
  }

  private visitAt(node: RouteNode, context: Context): void {
    const { layers } = this;
    const { length } = layers;
    const isForAll = ({ kind, rule }: RouteNode): boolean => kind === "middleware" && rule?.does === "useForAll";
    const lasts = node.routing.isOneChain && !node.answer && node.rule?.does === "group" && node.steps.length > 0;
    layers.push({ steps: node.steps, branches: [], ...(lasts && { lasts, pattern: fullPath(...context.pieces) }) });
    for (const child of node.children.filter(isForAll)) this.addLayers(child, context);
    if (node.answer) this.visitor(node, node.answer, context, this);
    const inner = node.delegates ? delegated(node, context) : context;
    const replacesPrefix = node.rule?.replacesPrefix === true && node.paths.length > 0;
    for (const child of node.children) {
      if (child.kind !== "middleware") this.visit(child, inner, replacesPrefix);
      else if (!isForAll(child)) this.addLayers(child, context);
    }
    layers.push(...layers.splice(length).filter((layer) => layer.lasts));
  }

  private addLayers({ routing, rule, paths, steps, branches, parameter }: RouteNode, { pieces }: Context): void {
    const lasts = routing.isOneChain && !parameter;
    const isExact = rule?.isExact && paths.length > 0;
    const patterns =
      paths.length > 0 || lasts ? (paths[0] ? paths : [""]).map((path) => fullPath(...pieces, path)) : [undefined];
    for (const pattern of patterns) this.layers.push({ steps, branches, pattern, isExact, parameter, lasts });
  }
}

function contextIn(node: RouteNode, path: string | undefined, outer: Context): Context {
  const { separator } = node.routing;
  const isJoined = path !== undefined && separator !== undefined && outer.endsInKey;
  const added = isJoined
    ? [...outer.pieces.slice(0, -1), [outer.pieces.at(-1), path].join(separator)]
    : [...outer.pieces, path ?? ""];
  const isGroup = node.kind === "link" ? node.rule?.does === "group" && node.children.length > 2 : node.kind !== "part";
  return {
    ...outer,
    pieces: path === undefined ? outer.pieces : added,
    endsInKey: path === undefined ? outer.endsInKey : separator !== undefined,
    methods: node.methods ?? outer.methods,
    skipped: [...outer.skipped, ...node.skipped],
    branches: [...outer.branches, ...node.branches],
    controller: node.controller ?? outer.controller,
    group: isGroup ? node : outer.group,
    isLoose: outer.isLoose || (node.isLoose === true && node.kind === "group"),
  };
}

/** The inner router sees the whole path, but for what a part strips from it. */
function delegated(node: RouteNode, context: Context): Context {
  if (node.kind === "part") return context;
  const pattern = fullPath(...context.pieces).replace(/\/\{\w+\}$/, "");
  return { ...context, pieces: [], methods: undefined, delegations: [...context.delegations, pattern] };
}
