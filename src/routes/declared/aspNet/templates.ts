// The paths of an ASP.NET controller's action: by its attributes, or else by the application's conventions.
import { ASP_NET_CONTROLLERS } from "../../../rules/routing/controllers";
import { HOLE } from "../../../rules/vocabulary";
import { type Action, type MappedAction, mappingsOf, prefixesOf } from "../annotated/actions";
import { inheritsFrom } from "../classes";
import type { NotedCall } from "../recorder";
import { mentionOf } from "../steps";
import { constantText, fieldOf, textsIn } from "../values";

/** What `[controller]`, `[action]` and `[area]` stand for. */
type Tokens = Record<string, string | undefined>;

const DEFAULT_CONVENTION = "{controller}/{action}/{id?}";

export function routesOf(action: Action, conventions: readonly NotedCall[]): MappedAction[] {
  const given = (name: string): string | undefined =>
    textsIn(
      [...action.annotations, ...action.classAnnotations].find((attribute) => attribute.name === name)?.args[0],
    )[0];
  const tokens: Tokens = {
    controller: action.controller.class.definition.name.replace(/Controller$/, ""),
    action: given("ActionName") ?? action.name.replace(/Async$/, ""),
    area: given("Area"),
  };
  const isWebApi = inheritsFrom(action.controller, "ApiController");
  const implied = isWebApi ? (/^(Get|Post|Put|Patch|Delete)/.exec(action.name)?.[0].toUpperCase() ?? "POST") : "ANY";
  const mapped = mappingsOf(action, ASP_NET_CONTROLLERS);
  const { place } = mentionOf(action.handler);
  const unmapped = prefixesOf(action, ASP_NET_CONTROLLERS).map((prefix): MappedAction => ({
    ...action,
    method: "ANY",
    prefix,
    place,
  }));
  return (mapped.length > 0 ? mapped : unmapped).map((route) => {
    const filled = (templateOf(route) ?? conventionalPath(action, conventions, tokens, isWebApi))
      .replace(/^~/, "")
      .replace(/\[(controller|action|area)\]/gi, (_, token: string) => tokens[token.toLowerCase()] ?? "");
    return { ...route, path: filled, method: route.method === "ANY" ? implied : route.method };
  });
}

/** A method's template that starts at the root leaves its class's out. */
function templateOf({ prefix, path }: MappedAction): string | undefined {
  if (prefix === undefined || (path && /^~?\//.test(path))) return path;
  return `${prefix}/${path ?? ""}`;
}

/** By the first convention that can lead to the action. */
function conventionalPath(
  action: Action,
  conventions: readonly NotedCall[],
  tokens: Tokens,
  isWebApi: boolean,
): string {
  const patterns = conventions
    .filter(({ name }) => (name === "MapHttpRoute") === isWebApi)
    .flatMap(({ args, named }) => {
      const given = [...args, ...named.values()];
      const pattern = textsIn(...given).find((text) => /[{/]/.test(text));
      const fixed = (token: string) => given.map((defaults) => constantText(fieldOf(defaults, token))).find(Boolean);
      const fits = (token: string): boolean => pattern?.includes(`{${token}`) || fixed(token) === tokens[token];
      const hasArea = (pattern?.includes("{area") ?? false) || textsIn(...given).includes(tokens.area ?? HOLE);
      return pattern && fits("controller") && (isWebApi || fits("action")) && hasArea === (tokens.area !== undefined)
        ? pattern
        : [];
    });
  const [pattern = isWebApi ? "api/{controller}/{id}" : `[area]/${DEFAULT_CONVENTION}`] = patterns;
  const parameters = action.handler.closure?.definition.parameters.map(({ name }) => name.toLowerCase()) ?? [];
  return pattern.replace(/\{(\w+)([^{}]*)\}/g, (whole, name: string, rest: string) => {
    const isLeftOut = (name === "id" || /[?=]/.test(rest)) && !parameters.includes(name.toLowerCase());
    return name in tokens ? `[${name}]` : isLeftOut ? "" : whole;
  });
}
