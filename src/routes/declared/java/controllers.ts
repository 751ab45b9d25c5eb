// The routes of Spring MVC, JAX-RS and servlets.
import { JAVA_ACCESS, JAVA_WEB, JAX_RS_RESOURCES, SPRING_MVC } from "../../../rules/routing/controllers";
import { HOLE } from "../../../rules/vocabulary";
import type { Endpoint, Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { accessMarks } from "../annotated/accessMarks";
import {
  type Action,
  actionsOf,
  controllersOf,
  endpointOf,
  type MappedAction,
  mappingsOf,
  pathsIn,
} from "../annotated/actions";
import { Annotations, only } from "../annotated/annotations";
import { classesOf, type ClassObject, isClass } from "../classes";
import { IDENTITY, mentionOf, statedStep } from "../steps";
import { classIn } from "../values";
import { WebDescriptor } from "./descriptor";
import { JavaFilters } from "./filters";

const SERVLET_METHOD = /^(?:do(Get|Post|Put|Patch|Delete)|service)$/;
const PLACEHOLDER = /\$\{([^}:]*)(?::([^}]*))?\}/g;

export function javaRoutes(inspector: Inspector): Endpoint[] {
  const annotations = new Annotations(inspector);
  const marksIn = accessMarks(annotations, JAVA_ACCESS);
  const descriptor = new WebDescriptor(inspector);
  const filters = new JavaFilters(annotations, descriptor);
  const filled = (piece = ""): string =>
    piece.replace(
      PLACEHOLDER,
      (_, key: string, fallback = HOLE) => inspector.world.tables.setting.get(key) ?? fallback,
    );
  const endpoint = (action: MappedAction, stepsFor: (endpoint: Endpoint) => Step[], base = ""): Endpoint => {
    const found = endpointOf(inspector, action, ...[base, action.prefix, action.path].map(filled));
    const own = marksIn(action.annotations);
    // A method's own rule replaces its class's.
    const marks = own.length > 0 ? own : marksIn(action.classAnnotations);
    const steps = [
      ...descriptor.constraintsOn(found),
      ...filters.ofServlets(found),
      ...stepsFor(found),
      ...marks,
      ...principalsOf(annotations, action),
    ];
    return { ...found, steps, hasUnknownSteps: descriptor.hasUnreadFilter };
  };
  const spring = controllersOf(annotations, SPRING_MVC)
    .flatMap((controller) => actionsOf(annotations, controller))
    .flatMap((action) => mappingsOf(action, SPRING_MVC));
  const onClasses = classesOf(inspector).flatMap((type) => annotations.on(type));
  const [base] = only(onClasses, JAVA_WEB.applicationPath).flatMap(pathsIn);
  const resources = controllersOf(annotations, JAX_RS_RESOURCES).flatMap((type) => resourceActions(annotations, type));
  return [
    ...spring.map((action) => endpoint(action, (found) => filters.interceptorsOf(found))),
    ...resources.map((action) =>
      endpoint(action, (found) => filters.ofResource(action, found), base?.replace(/\*$/, "")),
    ),
    ...classesOf(inspector).flatMap((type) =>
      servletActions(annotations, type, descriptor.patternsOf(type)).map((action) => endpoint(action, () => [])),
    ),
  ];
}

/** A method with a path and no HTTP method gives the resource that answers below that path. */
function resourceActions(
  annotations: Annotations,
  type: ClassObject,
  above?: string,
  seen = new Set([type]),
): MappedAction[] {
  return actionsOf(annotations, type)
    .flatMap((action) => mappingsOf(action, JAX_RS_RESOURCES))
    .flatMap((action) => {
      const prefix = above ?? action.prefix ?? "";
      if (action.method !== "ANY") return { ...action, prefix };
      const { closure } = action.handler;
      const result = closure?.definition.resultType;
      const inner = result && classIn(annotations.inspector.evaluate(closure, result));
      if (!isClass(inner) || seen.has(inner)) return [];
      return resourceActions(annotations, inner, `${prefix}/${action.path ?? ""}`, seen.add(inner));
    });
}

function servletActions(annotations: Annotations, type: ClassObject, mapped: readonly string[]): MappedAction[] {
  return [...only(annotations.on(type), JAVA_WEB.servlet).flatMap(pathsIn), ...mapped].flatMap((path) =>
    actionsOf(annotations, type).flatMap((action) => {
      const [isAnswering, method = "ANY"] = SERVLET_METHOD.exec(action.name) ?? [];
      return isAnswering
        ? { ...action, path, method: method.toUpperCase(), place: mentionOf(action.handler).place }
        : [];
    }),
  );
}

function principalsOf(annotations: Annotations, { handler: { closure } }: Action): Step[] {
  const candidates = closure?.definition.parameters
    .filter(({ allows }) => !allows)
    .flatMap(({ decorators }) => decorators);
  const found = closure && candidates ? only(annotations.read(closure, candidates), JAVA_WEB.principal) : [];
  return found.map((annotation) => statedStep(annotation, IDENTITY));
}
