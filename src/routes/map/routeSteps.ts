// Turns what a route's routers and its handler name into the steps that run.
import { objectValue } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import type { Routing } from "../../rules/routing/calls/schema";
import type { Step } from "../endpoint";
import type { Inspector } from "../inspector";
import { forwarded, functionNamed, type Responder } from "./answers";
import { Dependencies } from "./dependencies";
import { NamedMiddleware } from "./namedMiddleware";
import { decoratorSteps, viewSteps } from "./ownSteps";
import type { Answer, RouteNode } from "./routeNode";

export class RouteSteps {
  private readonly dependencies: Dependencies;
  private readonly named = new Map<Routing, NamedMiddleware>();

  constructor(private readonly inspector: Inspector) {
    this.dependencies = new Dependencies(inspector);
  }

  /** Those that the handler brings along. */
  ofHandler({ routing }: RouteNode, answer: Answer, responder: Responder): Step[] {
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

  /** With names resolved, dependencies expanded, and opt-outs applied. */
  completed(file: SourceFile, routing: Routing, given: Step[], skipped: readonly string[]): Step[] {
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
