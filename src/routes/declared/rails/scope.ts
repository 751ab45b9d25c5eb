// Where a line of Rails' routes stands, and how each block changes that.
import pluralize from "pluralize";
import type { Value } from "../../../flow/state/value";
import type { Step } from "../../endpoint";
import { constantText, textWithHoles } from "../values";

export type Options = ReadonlyMap<string, Value>;
export type Level = "resources" | "resource" | "member" | "collection" | "new" | "nested";

export interface Scope {
  path: string;
  /** What is left of the path for the members of a shallow resource. */
  shallowPath: string;
  /** Empty, or ends in a slash. */
  module: string;
  controller?: string;
  action?: string;
  isShallow?: boolean;
  level?: Level;
  resource?: Resource;
  /** What the blocks around it give to each line. */
  options: Options;
  steps: Step[];
}

export interface Resource {
  path: string;
  /** Absent for a singular resource. */
  parameter?: string;
  singular: string;
}

export const OUTERMOST: Scope = { path: "", shallowPath: "", module: "", options: new Map(), steps: [] };

export function optionText(options: Options, key: string): string | undefined {
  const value = options.get(key);
  return value && (value.constant === null ? "" : textWithHoles(value));
}

export function scoped(outer: Scope, options: Options, path = optionText(options, "path")): Scope {
  const module = optionText(options, "module");
  const shallowPath = optionText(options, "shallow_path") ?? (outer.level === "nested" ? undefined : path);
  const shallow = options.get("shallow")?.constant;
  return {
    ...outer,
    path: path ? `${outer.path}/${path}` : outer.path,
    shallowPath: shallowPath ? `${outer.shallowPath}/${shallowPath}` : outer.shallowPath,
    module: module ? `${outer.module}${module}/` : outer.module,
    controller: constantText(options.get("controller")) ?? outer.controller,
    action: constantText(options.get("action")) ?? outer.action,
    isShallow: shallow === undefined ? outer.isShallow : shallow === true,
  };
}

export function ofResource(outer: Scope, level: "resources" | "resource", name: string, options: Options): Scope {
  const isPlural = level === "resources";
  const resource = {
    path: optionText(options, "path") ?? name,
    parameter: isPlural ? (optionText(options, "param") ?? "id") : undefined,
    singular: pluralize.singular(optionText(options, "as") ?? name),
  };
  const controller = optionText(options, "controller") ?? (isPlural ? name : pluralize.plural(name));
  return { ...scoped(outsideResource(outer), options, ""), level, resource, controller, action: undefined };
}

/** What is declared directly in a resource's block belongs to one of its records. */
export function outsideResource(scope: Scope): Scope {
  return scope.level === "resources" || scope.level === "resource" ? atLevel(scope, "nested") : scope;
}

export function atLevel(scope: Scope, level: Level): Scope {
  const { resource, isShallow } = scope;
  if (!resource) return scope;
  const { path, parameter, singular } = resource;
  const endings: Partial<Record<Level, string>> = {
    member: parameter && `:${parameter}`,
    nested: parameter && `:${singular}_${parameter}`,
    new: "new",
  };
  const isShortened = isShallow && parameter && (level === "member" || level === "nested");
  return { ...scope, level, path: [isShortened ? scope.shallowPath : scope.path, path, endings[level]].join("/") };
}
