// What a call of a framework's function, or of a router's method, does to the tree of routes.
import type { Frame, Invocation } from "../../flow/run";
import type { Api } from "../../flow/state/api";
import type { HeapObject } from "../../flow/state/heap";
import { UNKNOWN, type Value, withApis } from "../../flow/state/value";
import { matchesPattern } from "../../rules/pattern";
import type { RouterCall, Signature } from "../../rules/routing/calls/schema";
import { Filling, type Host, type Occasion } from "./filling";
import type { Frameworks } from "./frameworks";
import { methodInName, methodsInText } from "./methods";
import { fieldsOf, flattened, type Operand, placeOfCall, positionalOperands, typeOperands } from "./operands";
import { isOwnRouter } from "./ownRouters";
import { answersAlone } from "./passingOn";
import { type Cast, castsOf } from "./roles";
import { isRouter, rootOf, type RouteNode } from "./routeNode";
import type { Routers } from "./routers";
import { unwrap } from "./unwrapping";
import { whereGiven } from "./whereGiven";

/** `Notes@show` or `Notes::show`. */
const NAMES_AN_ACTION = /^[\w\\]+(@|::)\w+/;

export class RouterCalls {
  /** While a function's decorator is applied, how many stand above it, with itself. */
  outerDecorators: number | undefined;
  private readonly routers: Routers;

  constructor(
    private readonly host: Host,
    private readonly frameworks: Frameworks,
  ) {
    this.routers = host.routers;
  }

  /** Gives the result, if the call is one that a framework's rules describe. */
  perform(frame: Frame, target: Value, call: Invocation, written: Api): Value | undefined {
    const { routers } = this;
    const [decorator] = routers.nodesIn(target);
    if (decorator?.rule?.decorates) return this.decorate(decorator, frame, call);
    const receivers = routers.receiversOf(call, target).map((node) => routers.openGroupOf(node));
    const results = receivers.flatMap((node) => this.callOn(node, frame, call, false) ?? []);
    if (results[0]) return routers.valueOf(results[0]);
    const made = this.make(frame, receivers[0] ? target.apis : [...target.apis, written], call);
    if (made)
      return withApis(
        routers.valueOf(made),
        target.apis.map(({ result }) => result),
      );
    const unseen = receivers.length === 0 && routers.unseenReceiver(frame, call, written, target);
    const result = unseen && this.callOn(routers.openGroupOf(unseen.node), frame, call, unseen.isGuess);
    return result ? routers.valueOf(result) : undefined;
  }

  /** For a call of the project's own code, which is not followed if it is a method of its own router. */
  performOnOwn(frame: Frame, call: Invocation): Value | undefined {
    const { routers } = this;
    const { receiver = UNKNOWN, name, args } = call;
    const [object] = receiver.objects;
    const routing = this.frameworks.of(frame.file).find(({ isOwn }) => isOwn);
    const isRouting =
      routing?.calls?.some(({ named }) => matchesPattern(named, name)) &&
      args.some(({ objects, text }) => objects[0] || NAMES_AN_ACTION.test(text ?? ""));
    if (!object || !routing || !isRouting || !isOwnRouter(frame, object, this.frameworks)) return undefined;
    if (!routers.isNode(receiver))
      routers.bind(object, routers.make(routing, "application", placeOfCall(frame.file, call)));
    const [node] = routers.nodesIn(receiver);
    const result = node && this.callOn(routers.openGroupOf(node), frame, call, true);
    return result && routers.valueOf(result);
  }

  /** With `instance`, that object of the project's own subclass is the router. */
  make(frame: Frame, apis: readonly Api[], call: Invocation, instance?: HeapObject): RouteNode | undefined {
    const found = apis.flatMap((api) => this.frameworks.rulesFor(frame.file, api).makers);
    const { routing, maker } = found.find((each) => isMet(each.maker, call)) ?? {};
    if (!routing || !maker) return undefined;
    const { routers } = this;
    const node = routers.make(routing, maker.is, placeOfCall(frame.file, call));
    if (instance) routers.bind(instance, node);
    const casts = castsOf({ routing, signature: maker, host: this.host, needsPath: false }, frame.file, call);
    const predicated = maker.is === "router" && maker.takes?.includes("handler");
    for (const cast of casts) {
      const own = casts.length > 1 || predicated ? routers.make(routing, "link", node.place, node) : node;
      own.methods = methodsBy(maker, call);
      this.fill(own, { frame, call, signature: maker }, cast);
    }
    return node;
  }

  private callOn(node: RouteNode, frame: Frame, call: Invocation, isGuess: boolean): RouteNode | undefined {
    const { routing, kind } = node;
    const rule = routing.calls?.find(
      (each) => matchesPattern(each.named, call.name) && (each.on ?? kind) === kind && isMet(each, call),
    );
    if (!rule) return undefined;
    const needsPath = rule.does === "route" && kind !== "link";
    const casts = castsOf({ routing, signature: rule, host: this.host, needsPath }, frame.file, call);
    const occasion = { frame, call, signature: rule };
    const [result] = casts.map((cast) => this.apply(node, rule, occasion, cast, isGuess));
    const isChained = rule.givesReceiver && result;
    return isChained ? (this.routers.nodesIn(call.receiver ?? UNKNOWN)[0] ?? node) : result;
  }

  private apply(
    node: RouteNode,
    rule: RouterCall,
    occasion: Occasion,
    cast: Cast,
    isGuess: boolean,
  ): RouteNode | undefined {
    const { frame, call } = occasion;
    switch (rule.does) {
      case "route": {
        const handler = cast.find(([role]) => role === "handler")?.[1];
        const isPlausible = isGuess ? this.isFunction(handler) : handler !== undefined || rule.decorates;
        const hasPath = cast.some(([role]) => role === "path" || role === "predicate") || node.parent !== undefined;
        if (!isPlausible || !hasPath) return undefined;
        const route = this.add(node, "link", rule, frame, call, handler);
        route.methods = methodsBy(rule, call);
        return this.fill(route, occasion, cast);
      }
      case "group":
        return this.fill(node.answer ? node : this.add(node, "link", rule, frame, call), occasion, cast);
      case "use":
      case "useForAll":
        return this.use(node, rule, occasion, cast);
      case "amend":
        return this.fill(node, occasion, cast);
      case "derive": {
        const copy = this.routers.make(node.routing, "part", placeOfCall(frame.file, call));
        if (node.kind === "part") Object.assign(copy, { steps: [...node.steps], paths: node.paths });
        copy.methods = methodsBy(rule, call) ?? node.methods;
        return this.fill(copy, occasion, cast);
      }
      case "define":
        return this.define(node, rule, occasion, cast);
    }
  }

  /** Routers among the middleware are mounted, and a function that never passes a request on is a route. */
  private use(node: RouteNode, rule: RouterCall, occasion: Occasion, cast: Cast): RouteNode {
    const { frame, call } = occasion;
    const scope = cast.filter(([role]) => role !== "steps");
    const given = cast.flatMap(([role, operand]) => (role === "steps" ? flattened(operand) : []));
    if (call.args.length === 0) given.push(...typeOperands(frame, call));
    if (given.length === 0 && rule.decorates) return this.add(node, "middleware", rule, frame, call);
    for (const operand of given) {
      const isMount = this.routers.nodesIn(unwrap(operand, this.routers.isNode).value).some(isRouter);
      const isRoute = scope.length > 0 && node.routing.isOneChain && answersAlone(operand.value);
      const added = this.add(node, isMount || isRoute ? "link" : "middleware", rule, frame, call);
      this.fill(added, occasion, [...scope, [isMount ? "contents" : isRoute ? "handler" : "steps", operand]]);
    }
    return node;
  }

  private define(node: RouteNode, rule: RouterCall, occasion: Occasion, cast: Cast): RouteNode {
    const { names } = this.routers;
    const name = rule.defines ?? cast.find(([role]) => role === "name")?.[1].value.text ?? "";
    const definitions = cast.flatMap(([role, operand]): [string, Operand][] =>
      role === "members" ? fieldsOf(operand) : role === "steps" ? [[name, operand]] : [],
    );
    for (const [key, operand] of definitions) {
      const steps = new Filling(this.host, node, occasion).stepsOf(operand);
      if (node.routing.names) names.set(key, [...(names.get(key) ?? []), ...steps]);
      else this.routers.objectOf(rootOf(node)).cell(key).value = operand.value;
    }
    return node;
  }

  private decorate(node: RouteNode, frame: Frame, call: Invocation): Value | undefined {
    const [operand] = positionalOperands(frame.file, call);
    if (!operand || !node.rule) return undefined;
    const written = { ...call, name: "" };
    this.fill(node, { frame, call: written, signature: node.rule }, [
      [node.kind === "middleware" ? "steps" : "handler", operand],
    ]);
    return operand.value;
  }

  private add(
    parent: RouteNode,
    kind: RouteNode["kind"],
    rule: RouterCall,
    frame: Frame,
    call: Invocation,
    handler?: Operand,
  ): RouteNode {
    const place = (handler && whereGiven(frame, handler)?.call) ?? placeOfCall(frame.file, call);
    return Object.assign(this.routers.make(parent.routing, kind, place, parent), { rule });
  }

  private fill(node: RouteNode, occasion: Occasion, cast: Cast): RouteNode {
    const traced = cast.map(([role, operand]): Cast[number] => [
      role,
      whereGiven(occasion.frame, operand)?.operand ?? operand,
    ]);
    new Filling(this.host, node, { ...occasion, outerDecorators: this.outerDecorators }).fill(traced);
    return node;
  }

  /** It is, or names, a function of the project. */
  private isFunction(handler: Operand | undefined): boolean {
    const [named] = handler ? flattened({ ...handler, value: unwrap(handler, this.routers.isNode).value }) : [];
    return named?.value.objects[0]?.closure !== undefined || NAMES_AN_ACTION.test(named?.value.text ?? "");
  }
}

function isMet({ when }: Signature, { args: [first] }: Invocation): boolean {
  return !when || (first?.text !== undefined && when.test(first.text));
}

function methodsBy({ methods }: Signature, { name }: Invocation): string[] | undefined {
  const named = methodInName(name);
  return named ? [named] : methods ? methodsInText(methods) : undefined;
}
