// The resolvers of GraphQL's queries and mutations. What a server checks before it calls them is not known.
import { writtenName } from "../../flow/evaluator/names";
import type { HeapObject } from "../../flow/state/heap";
import { walkStatements } from "../../languages/walk";
import { GRAPHQL, type ResolverClass, ROOT_TYPE } from "../../rules/routing/graphql";
import type { Endpoint } from "../endpoint";
import type { Inspector } from "../inspector";
import { importing } from "./callers";
import { classesOf, type ClassObject, inheritsFrom, ownMethods } from "./classes";
import { mentionOf } from "./steps";
import { entriesOf, functionIn } from "./values";

interface Resolver {
  type: string;
  field: string;
  handler: HeapObject;
}

export function graphqlRoutes(inspector: Inspector): Endpoint[] {
  const style = GRAPHQL[inspector.world.files[0].language];
  if (!style || !inspector.files.some(importing(style.imports))) return [];
  const resolvers =
    style.classes.length > 0
      ? classesOf(inspector).flatMap((type) => style.classes.flatMap((kind) => resolversIn(type, kind)))
      : resolversInTables(inspector);
  return resolvers.map(({ type, field, handler }) => {
    const { closure } = handler;
    const { place } = mentionOf(handler);
    const steps = closure?.definition.decorators.map((decorator) => inspector.stepOf(closure, decorator, "wrapper"));
    const path = `/graphql#${type.charAt(0).toUpperCase()}${type.slice(1)}.${field}`;
    return {
      method: "POST",
      path,
      declaredAt: place,
      handler,
      group: place.path,
      steps: steps ?? [],
      hasUnknownSteps: true,
    };
  });
}

function resolversIn(holder: ClassObject, { className, api, method, decorator }: ResolverClass): Resolver[] {
  const { name } = holder.class.definition;
  const [isNamedSo, type = "Mutation"] = className.exec(name) ?? [];
  if (!isNamedSo || (api && !inheritsFrom(holder, api))) return [];
  return [...ownMethods(holder), ...holder.entries().flatMap(([, held]) => functionIn(held) ?? [])].flatMap(
    (handler) => {
      const { name: own = "", isPrivate, decorators = [] } = handler.closure?.definition ?? {};
      const [resolves, field = name] = method.exec(own) ?? [];
      const isMarked = !decorator || decorators.some((given) => decorator.test(writtenName(given) ?? ""));
      return resolves && isMarked && !isPrivate ? { type, field, handler } : [];
    },
  );
}

/** As in `{ Query: { notes() {} } }`. */
function resolversInTables(inspector: Inspector): Resolver[] {
  const resolvers: Resolver[] = [];
  for (const file of inspector.files) {
    walkStatements(file.module.body, (node) => {
      for (const { key, value } of node.kind === "object" ? node.entries : []) {
        const type = key?.kind === "literal" ? String(key.value) : "";
        for (const [field, held] of ROOT_TYPE.test(type) ? entriesOf(inspector.evaluate({ file }, value)) : []) {
          const handler = functionIn(held);
          if (handler) resolvers.push({ type, field, handler });
        }
      }
      return node.kind !== "function" && node.kind !== "class";
    });
  }
  return resolvers;
}
