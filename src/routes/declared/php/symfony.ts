// The routes of Symfony's attributes and route files, under its `access_control` rules.
import { posix } from "node:path";
import { ROUTE_KEY, SECURITY_KEY } from "../../../languages/php/symfonyFiles";
import { SYMFONY_ACCESS, SYMFONY_CONTROLLERS } from "../../../rules/routing/controllers";
import type { Endpoint, Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { meaningOfExpression, meaningOfRoles } from "../accessRules";
import { accessMarks } from "../annotated/accessMarks";
import { type Action, actionsOf, endpointOf, type MappedAction, mappingsOf, prefixesOf } from "../annotated/actions";
import { Annotations, only } from "../annotated/annotations";
import { importing } from "../callers";
import { classesNamed, classesOf } from "../classes";
import { matchesRegex } from "../folding";
import { allOf, type Answer, matchesMethod } from "../pathPatterns";
import { samplePath } from "../routeFacts";
import { mentionOf, statedStep } from "../steps";
import { upperCaseNames } from "../values";

/** A table of a YAML file, in which anything may stand. */
type Table = Record<string, unknown>;

export function symfonyRoutes(inspector: Inspector): Endpoint[] {
  if (!inspector.files.some(importing(/^(Symfony\.(Component\.Routing|Bundle)|Sensio|FOS\.RestBundle)\./))) return [];
  const annotations = new Annotations(inspector);
  const marksIn = accessMarks(annotations, SYMFONY_ACCESS);
  const { setting } = inspector.world.tables;
  const entries = [...setting].flatMap(([key, json]) => (key.startsWith(ROUTE_KEY) ? [tableOf(JSON.parse(json))] : []));
  const security = setting.has(SECURITY_KEY) ? tableOf(JSON.parse(setting.get(SECURITY_KEY) ?? "")) : undefined;
  const annotated = classesOf(inspector)
    .filter((type) => !type.class.definition.isAbstract)
    .flatMap((type) => actionsOf(annotations, type))
    .flatMap(routesOf)
    .map((action) => ({ ...action, prefix: `${importPrefix(entries, action)}/${action.prefix ?? ""}` }));
  return [...annotated, ...entries.flatMap((entry) => listedRoutes(annotations, entry))].map((action) => {
    const endpoint = endpointOf(inspector, action, action.prefix, action.path);
    const steps = [
      ...accessControl(security, endpoint),
      ...marksIn([...action.classAnnotations, ...action.annotations]),
    ];
    return { ...endpoint, steps, hasUnknownSteps: !security };
  });
}

function routesOf(action: Action): MappedAction[] {
  const own = mappingsOf(action, SYMFONY_CONTROLLERS);
  // The route of a class that is called as a function may stand on the class.
  const [onClass] = action.name === "__invoke" ? only(action.classAnnotations, SYMFONY_CONTROLLERS.prefix) : [];
  const routes =
    own.length > 0 || !onClass
      ? own
      : prefixesOf(action, SYMFONY_CONTROLLERS).map((prefix) => ({
          ...action,
          prefix,
          method: "ANY",
          place: onClass.place,
        }));
  const listed = upperCaseNames(
    action.annotations.find(({ name }) => name === "Method")?.args[0] ?? onClass?.named.get("methods"),
  );
  return routes.flatMap((route) =>
    route.method === "ANY" && listed[0] ? listed.map((method) => ({ ...route, method })) : route,
  );
}

/** What the entry that imports the controller's folder puts before its paths. */
function importPrefix(entries: readonly Table[], { controller }: Action): string {
  const entry = entries.find(({ resource, prefix }) => {
    const [written = ""] = textsOf(tableOf(resource).path ?? resource);
    const folder = posix.normalize(written.replace(/^(\.\.\/)+|^@/, "")).replace(/\*.*/, "");
    return typeof prefix === "string" && folder !== "." && controller.class.file.path.includes(folder);
  });
  return textsOf(entry?.prefix)[0] ?? "";
}

function listedRoutes(annotations: Annotations, entry: Table): MappedAction[] {
  const [path] = textsOf(entry.path ?? entry.pattern);
  const [target = ""] = textsOf(entry.controller ?? tableOf(entry.defaults)._controller);
  // Older applications write `Bundle:Notes:show`.
  const [className = "", name = "__invoke"] = target
    .replace(/^\w+:([\w\\/]+):(\w+)$/, "$1Controller::$2Action")
    .split("::");
  const candidates = classesNamed(annotations.inspector, className.replace(/.*[\\/]/, ""));
  const type =
    candidates.find((found) => found.class.file.module.provides.includes(className.replaceAll("\\", "."))) ??
    candidates[0];
  const action = type && actionsOf(annotations, type).find((found) => found.name === name);
  if (!action || path === undefined) return [];
  const methods = methodsOf(entry);
  return (methods.length > 0 ? methods : ["ANY"]).map((method) => ({
    ...action,
    method,
    path,
    place: mentionOf(action.handler).place,
  }));
}

/** The first rule that matches decides. */
function accessControl(security: Table | undefined, { method, path, declaredAt }: Endpoint): Step[] {
  const sample = samplePath(path.replace("{_locale}", "en"));
  const matches = (rule: Table): Answer => {
    const [pattern = ""] = textsOf(rule.path);
    const isAboutMore = ["ip", "ips", "host", "port", "route", "request_matcher"].some((key) => rule[key]);
    const isOnPath =
      sample === undefined || pattern.includes("%")
        ? undefined
        : matchesRegex(pattern, sample) || matchesRegex(pattern, `${sample}/`);
    const answer = allOf([isOnPath, matchesMethod(methodsOf(rule), method)]);
    return answer && isAboutMore ? undefined : answer;
  };
  const rules = Array.isArray(security?.access_control) ? security.access_control.map(tableOf) : [];
  const rule = rules.find((each) => matches(each) !== false);
  if (!rule) return [];
  const [roles, [expression]] = [textsOf(rule.roles ?? rule.role), textsOf(rule.allow_if)];
  const means = !matches(rule)
    ? "unknown"
    : roles.length > 0
      ? meaningOfRoles(roles)
      : expression
        ? meaningOfExpression(expression)
        : "open";
  return [statedStep({ name: "access_control", place: declaredAt }, means)];
}

function methodsOf({ methods }: Table): string[] {
  return textsOf(methods).flatMap((text) => text.toUpperCase().match(/\w+/g) ?? []);
}

function tableOf(held: unknown): Table {
  return typeof held === "object" && held !== null ? (held as Table) : {};
}

function textsOf(held: unknown): string[] {
  return [held].flat().filter((item) => typeof item === "string");
}
