// The actions of an application that dispatches requests itself, by a table of routes or by the names of classes and methods.
import { writtenName } from "../../../flow/evaluator/names";
import type { HeapObject } from "../../../flow/state/heap";
import type { SourceFile } from "../../../flow/world/world";
import type { Argument, Expression } from "../../../languages/ir";
import { walkStatements } from "../../../languages/walk";
import type { Place } from "../../../rules/detection";
import { CONVENTIONS, FRONT_CONTROLLERS } from "../../../rules/routing/phpApplications";
import type { Endpoint } from "../../endpoint";
import { type Inspector, placeOf } from "../../inspector";
import { fullPath, UNKNOWN_PART } from "../../paths";
import {
  ancestry,
  classesNamed,
  classesOf,
  type ClassObject,
  inheritsFrom,
  instanceOf,
  methodOf,
  nearest,
  ownMethods,
} from "../classes";
import { filterStep, mentionOf } from "../steps";

interface Dispatch {
  method: string;
  path: string;
  type: ClassObject;
  handler: HeapObject;
  declaredAt: Place;
}

const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE)$/i;

/** What the dispatcher runs before an action is not known. */
export function frontControllerRoutes(inspector: Inspector): Endpoint[] {
  const listed: Dispatch[] = [];
  let callsByName = false;
  for (const file of inspector.files) {
    walkStatements(file.module.body, (node) => {
      if (node.kind === "call")
        callsByName ||= node.callee.kind === "index" || /^call_user_func/.test(writtenName(node) ?? "");
      const found =
        node.kind === "call" && FRONT_CONTROLLERS.addsRoute.test(writtenName(node) ?? "")
          ? listedIn(inspector, file, node)
          : [];
      listed.push(...found);
    });
  }
  const known = new Set(listed.map(({ handler }) => handler));
  const named = classesOf(inspector).flatMap((type) => byConvention(type, callsByName));
  return [...listed, ...named.filter(({ handler }) => !known.has(handler))].map(({ type, ...route }) => {
    const receiver = instanceOf(inspector, type);
    const first = new Set(
      ancestry(type).flatMap((holder) =>
        [...holder.class.methods.keys()].filter((name) => FRONT_CONTROLLERS.runsFirst.test(name)),
      ),
    );
    const steps = [...first]
      .flatMap((name) => methodOf(type, name) ?? [])
      .map((method) => filterStep(mentionOf(method), method, receiver));
    return { ...route, receiver, group: type.class.file.path, steps, hasUnknownSteps: true };
  });
}

/** A path, and after it a class and one of its methods, in one text, in a list or as further arguments. */
function listedIn(inspector: Inspector, file: SourceFile, call: Extract<Expression, { kind: "call" }>): Dispatch[] {
  const words = [writtenName(call) ?? "", ...wordsIn(call.args)];
  const [path, ...rest] = words.slice(1).filter((word) => !HTTP_METHOD.test(word));
  const [className = "", name = ""] = rest.flatMap((word) => word.split(/@|::?|#/));
  const simple = className.replace(/.*\\/, "");
  const candidates = [simple, `${simple}Controller`].flatMap((each) => classesNamed(inspector, each));
  const type = nearest(candidates, file.path, (found) => found.class.file);
  const handler = type && methodOf(type, name);
  if (path === undefined || !type || !handler) return [];
  const methods = words.filter((word) => HTTP_METHOD.test(word)).map((word) => word.toUpperCase());
  return (methods.length > 0 ? methods : ["ANY"]).map((method) => ({
    method,
    path: fullPath(path),
    type,
    handler,
    declaredAt: placeOf(file, call),
  }));
}

function wordsIn(args: readonly Argument[]): string[] {
  return args.flatMap(({ value }) => {
    if (value.kind === "literal") return typeof value.value === "string" ? value.value : [];
    return value.kind === "list" ? wordsIn(value.items) : value.kind === "import" ? (writtenName(value) ?? []) : [];
  });
}

function byConvention(type: ClassObject, callsByName: boolean): Dispatch[] {
  const { definition, subclasses } = type.class;
  const convention = CONVENTIONS.find(({ api }) => inheritsFrom(type, api));
  const isOwnKind = callsByName && FRONT_CONTROLLERS.controller.test(definition.name);
  const isBase = definition.isAbstract || (subclasses.length > 0 && /^(Base|App|Abstract|MY_)/.test(definition.name));
  if (isBase || !(convention ?? isOwnKind)) return [];
  return ownMethods(type).flatMap((handler) => {
    const { name = "", isPrivate, isStatic } = handler.closure?.definition ?? {};
    const action = (convention?.action ?? /^([a-z]\w*)$/i).exec(name)?.[1];
    if (!action || isPrivate || isStatic || FRONT_CONTROLLERS.runsFirst.test(name)) return [];
    const spelled = (word: string): string =>
      word.replace(/(?<=[a-z\d])(?=[A-Z])/g, convention?.separator ?? "").toLowerCase();
    const path = convention
      ? fullPath(spelled(definition.name.replace(/Controller$/, "")), spelled(action))
      : `/${UNKNOWN_PART}#${definition.name}.${name}`;
    return { method: "ANY", path, type, handler, declaredAt: mentionOf(handler).place };
  });
}
