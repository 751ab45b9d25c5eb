// The methods of annotated controllers, with the paths that their annotations and their class's give them.
import type { HeapObject } from "../../../flow/state/heap";
import type { Place } from "../../../rules/detection";
import { type ControllerStyle, type Mapping, PATH_ARGUMENTS } from "../../../rules/routing/controllers";
import type { Endpoint } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { fullPath } from "../../paths";
import { ancestry, classesOf, type ClassObject, inheritsFrom, instanceOf, ownMethods } from "../classes";
import { isNamed } from "../recorder";
import { constantText, entriesOf, fieldOf, isList, itemsOf, textWithHoles, upperCaseNames } from "../values";
import { type Annotation, type Annotations, only } from "./annotations";

export interface Action {
  controller: ClassObject;
  handler: HeapObject;
  name: string;
  /** The nearest come first, then those that it inherits. */
  annotations: Annotation[];
  classAnnotations: Annotation[];
}

export interface MappedAction extends Action {
  method: string;
  /** Absent where no annotation gives one. */
  prefix?: string;
  path?: string;
  /** As in `Query.notes`. */
  field?: string;
  place: Place;
}

const METHOD_IN_NAME = /get|post|put|patch|delete|head|options/i;

export function controllersOf(annotations: Annotations, { marks, bases, className }: ControllerStyle): ClassObject[] {
  return classesOf(annotations.inspector).filter((type) => {
    const { name, isAbstract, isType } = type.class.definition;
    if (isAbstract || isType) return false;
    if (className?.test(name) || (bases && inheritsFrom(type, bases.api))) return true;
    return ancestry(type).some((holder) => only(annotations.on(holder), marks).length > 0);
  });
}

/** Its own methods and those that it inherits. One that overrides another has that one's annotations too. */
export function actionsOf(annotations: Annotations, controller: ClassObject): Action[] {
  const holders = ancestry(controller);
  const classAnnotations = holders.flatMap((holder) => annotations.on(holder));
  const actions: Action[] = [];
  for (const holder of holders) {
    const overriding = actions.slice();
    for (const handler of ownMethods(holder)) {
      const { name = "", parameters = [], isOverload } = handler.closure?.definition ?? {};
      const heir = overriding.find(
        (other) =>
          other.name === name &&
          (!isOverload || other.handler.closure?.definition.parameters.length === parameters.length),
      );
      if (heir) heir.annotations.push(...annotations.on(handler));
      else actions.push({ controller, handler, name, annotations: [...annotations.on(handler)], classAnnotations });
    }
  }
  return actions;
}

/** One annotation may give the path, and another the method. */
export function mappingsOf(action: Action, style: ControllerStyle): MappedAction[] {
  const all = action.annotations.flatMap((annotation) => {
    const mapping = style.mappings.find(({ api }) => isNamed(annotation, api));
    return mapping ? { annotation, mapping, paths: pathsIn(annotation), methods: methodsIn(annotation, mapping) } : [];
  });
  const given = nearestOnly(all, ({ annotation }) => annotation);
  const pathless = given.filter(({ paths }) => paths.length === 0);
  const hasBarePath = given.some(({ paths, methods }) => paths.length > 0 && methods.length === 0);
  return given.flatMap(({ annotation, mapping, paths, methods }): MappedAction[] => {
    const { place } = annotation;
    if (mapping.field) return [{ ...action, place, method: "POST", field: fieldNameOf(action, annotation) }];
    if (paths.length === 0 && hasBarePath) return [];
    const verbs = methods.length > 0 ? methods : pathless.flatMap((other) => other.methods);
    return prefixesOf(action, style).flatMap((prefix) =>
      orElse<string | undefined>(paths, undefined).flatMap((path) =>
        orElse(verbs, "ANY").map((method) => ({ ...action, place, method, prefix, path })),
      ),
    );
  });
}

export function prefixesOf({ classAnnotations }: Action, { prefix }: ControllerStyle): (string | undefined)[] {
  const prefixes = nearestOnly(only(classAnnotations, prefix), (annotation) => annotation).flatMap(pathsIn);
  return prefixes.length > 0 ? prefixes : [undefined];
}

export function pathsIn({ args: [first], named }: Annotation): string[] {
  const given = first ?? PATH_ARGUMENTS.map((name) => named.get(name)).find(Boolean);
  const isTable = given?.objects[0] !== undefined && !isList(given);
  // A table holds options, or a path for each language.
  const paths = isTable
    ? (fieldOf(given, "path") ?? entriesOf(given).find(([, { text }]) => text?.startsWith("/"))?.[1])
    : given;
  return itemsOf(paths).flatMap((path) => (path.constant === null ? [] : textWithHoles(path)));
}

export function endpointOf(inspector: Inspector, action: MappedAction, ...pieces: (string | undefined)[]): Endpoint {
  const { controller, handler, method, place, field } = action;
  return {
    method,
    path: field ? `/graphql#${field}` : fullPath(...pieces.map((piece) => piece ?? "")),
    declaredAt: place,
    handler,
    receiver: instanceOf(inspector, controller),
    group: `${controller.class.file.path} ${controller.class.definition.name}`,
    steps: [],
  };
}

function methodsIn({ name, named }: Annotation, { method, methodsIn: argument }: Mapping): string[] {
  if (argument) return upperCaseNames(named.get(argument));
  return method === "named" ? [METHOD_IN_NAME.exec(name)?.[0].toUpperCase() ?? "ANY"] : method ? [method] : [];
}

function fieldNameOf(action: Action, { name, args, named }: Annotation): string {
  const names = [...args, ...args.map((options) => fieldOf(options, "name")), named.get("name"), named.get("value")];
  return `${name.replace(/Mapping$/, "")}.${names.map(constantText).find(Boolean) ?? action.name}`;
}

/** Those of a class or a method hide the ones that it would inherit. */
function nearestOnly<Item>(items: readonly Item[], annotationOf: (item: Item) => Annotation): Item[] {
  const holders = items.map((item) => annotationOf(item).holder);
  return items.filter((_, position) => holders[position] === holders[0]);
}

function orElse<Item>(items: readonly Item[], fallback: Item): readonly Item[] {
  return items.length > 0 ? items : [fallback];
}
