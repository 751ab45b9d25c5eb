// The routes of the frameworks in which calls make them.
import { groupBy } from "../../core/groupBy";
import { objectValue } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import type { Routing } from "../../rules/routing/calls/schema";
import type { Endpoint, Step } from "../endpoint";
import type { Inspector } from "../inspector";
import { fullPath, UNKNOWN_PART } from "../paths";
import { classesOf, forwarded, functionNamed, type Responder, respondersOf } from "./answers";
import { Dependencies } from "./dependencies";
import { type Context, Listing } from "./listing";
import { ANY_METHOD } from "./methods";
import { NamedMiddleware } from "./namedMiddleware";
import { decoratorSteps, viewSteps } from "./ownSteps";
import { passesOn } from "./passingOn";
import { resourcePath } from "./resources";
import type { Answer, RouteNode } from "./routeNode";
import { runSetUp } from "./starts";
import { stepOf } from "./operands";

export function calledEndpoints(inspector: Inspector): Endpoint[] {
  runSetUp(inspector.setUp);
  const files = new Map(inspector.files.map((file) => [file.path, file]));
  const collector = new Collector(inspector);
  for (const root of rootsAmong(inspector.setUp.routers.nodes)) {
    const file = files.get(root.place.path);
    if (file) inspector.attempt(file, () => new Listing((...found) => collector.add(file, ...found)).list(root));
  }
  return withoutRepeats([...collector.endpoints]);
}

/** A function that makes a router may have been run once on its own, and once by the code that mounts it. */
function rootsAmong(nodes: readonly RouteNode[]): RouteNode[] {
  const keyOf = ({ place }: RouteNode): string => `${place.path} ${place.start} ${place.end}`;
  const mounted = new Set(nodes.filter(({ isMounted }) => isMounted).map(keyOf));
  return nodes.filter((node) => !node.parent && node.kind !== "part" && !mounted.has(keyOf(node)));
}

/** Of the ways in which one declaration was reached, those that are known whole count. */
function withoutRepeats(endpoints: readonly Endpoint[]): Endpoint[] {
  const byDeclaration = groupBy(endpoints, ({ declaredAt: { path, start, end } }) => `${path} ${start} ${end}`);
  return [...byDeclaration.values()].flatMap((all) => {
    const whole = all.filter(({ hasUnknownSteps }) => !hasUnknownSteps);
    const byRoute = groupBy(whole.length > 0 ? whole : all, ({ method, path }) => `${method} ${path}`);
    return Array.from(byRoute.values(), ([first]) => first);
  });
}

class Collector {
  readonly endpoints = new Set<Endpoint>();
  private readonly dependencies: Dependencies;
  private readonly named = new Map<Routing, NamedMiddleware>();

  constructor(private readonly inspector: Inspector) {
    this.dependencies = new Dependencies(inspector);
  }

  add(file: SourceFile, node: RouteNode, answer: Answer, context: Context, listing: Listing): void {
    const { inspector } = this;
    const responders = inspector.attempt(file, () => respondersOf(inspector, node, answer, context.controller)) ?? [];
    for (const responder of responders) {
      const { handler, receiver } = responder;
      const path =
        responder.path === undefined ? fullPath(...context.pieces) : resourcePath(context.pieces, responder.path);
      if (!handler && !/\w/.test(path) && path.includes(UNKNOWN_PART)) continue;
      const own = inspector.attempt(file, () => this.ownSteps(node, answer, responder));
      const controller = classesOf(receiver)[0]?.class ?? handler?.closure?.owner?.class;
      const router = context.group.place;
      const group =
        controller && node.routing.names
          ? `${controller.file.path} ${controller.definition.name}`
          : `${node.place.path} ${router.start}`;
      const hasUnknownSteps = context.isLoose || node.routing.hasUnknownSteps || !own;
      const added = (responder.methods ?? context.methods ?? [ANY_METHOD]).flatMap((method): Endpoint[] => {
        const outer = listing.stepsFor(method, path, context);
        const steps = outer && this.completed(file, node.routing, [...outer, ...(own ?? [])], context);
        return steps
          ? [{ method, path, declaredAt: node.place, handler, receiver, group, steps, hasUnknownSteps }]
          : [];
      });
      for (const endpoint of added) this.endpoints.add(endpoint);
      if (node.routing.isOneChain && passesOn(answer.value))
        this.addAsMiddleware(node, answer, added, context, listing);
    }
  }

  /** `app.all("/api/*", signedIn)` is middleware for the routes that follow, and no route where one of those answers. */
  private addAsMiddleware(
    node: RouteNode,
    answer: Answer,
    added: Endpoint[],
    { methods }: Context,
    listing: Listing,
  ): void {
    const [first] = added;
    if (!first) return;
    const last = stepOf(answer);
    if (!first.handler) for (const { steps } of added) steps.push(last);
    const onUse = (): void => added.forEach((endpoint) => this.endpoints.delete(endpoint));
    listing.layers.push({
      steps: [...node.steps, last],
      branches: node.branches,
      pattern: first.path,
      isExact: true,
      methods,
      lasts: true,
      onUse,
    });
  }

  private ownSteps({ routing }: RouteNode, answer: Answer, responder: Responder): Step[] {
    const { inspector } = this;
    const { handler } = responder;
    if (!handler) return [];
    const isDecorated = answer.value.objects[0] === handler;
    return [
      ...(this.namedFor(routing)?.ofHandler(responder) ?? []),
      ...viewSteps(inspector, routing, responder),
      ...(hasDependencies(routing) ? this.dependencies.ofHandler(handler) : []),
      ...decoratorSteps(inspector, handler, isDecorated ? answer.outerDecorators : 0),
    ];
  }

  private completed(file: SourceFile, routing: Routing, given: Step[], { skipped }: Context): Step[] {
    const named = this.namedFor(routing);
    const resolved = named ? [...named.forAll, ...given].flatMap((step) => named.resolved(step, skipped, file)) : given;
    const steps = (hasDependencies(routing) ? this.dependencies.expanded(resolved) : resolved).map((step) =>
      this.direct(step),
    );
    const isOpen = steps.some(({ means }) => means === "open");
    return isOpen ? steps.filter(({ means }) => typeof means !== "object") : steps;
  }

  /** A name or a method reference stands for its function. */
  private direct(step: Step): Step {
    const [object] = step.value.objects;
    const named = functionNamed(this.inspector, step.value.text);
    if (named) return { ...step, value: objectValue(named) };
    const { handler, receiver } =
      object?.closure && step.kind === "middleware" ? forwarded(this.inspector, object) : {};
    if (!handler?.closure || handler === object) return step;
    return { ...step, name: handler.closure.definition.name || step.name, value: objectValue(handler), receiver };
  }

  private namedFor(routing: Routing): NamedMiddleware | undefined {
    if (routing.names && !this.named.has(routing))
      this.named.set(routing, new NamedMiddleware(this.inspector, routing, routing.names));
    return this.named.get(routing);
  }
}

function hasDependencies({ makers = [] }: Routing): boolean {
  return makers.some(({ stepKind }) => stepKind === "dependency");
}
