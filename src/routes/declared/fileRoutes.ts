// The routes of frameworks in which a file's place is its path, and React's server actions.
import { posix } from "node:path";
import { writtenName } from "../../flow/evaluator/names";
import type { SourceFile } from "../../flow/world/world";
import { SERVER_ACTION } from "../../languages/javascript/serverActions";
import {
  FILE_ROUTINGS,
  type FileFilter,
  type FileRouting,
  NUXT_ROUTING,
  REQUIRES_LOGIN,
} from "../../rules/routing/fileRoutes";
import type { Endpoint, Step } from "../endpoint";
import type { Inspector } from "../inspector";
import { fullPath, UNKNOWN_PART } from "../paths";
import { importing } from "./callers";
import { type Exported, exported } from "./exported";
import { matchesRegex } from "./folding";
import { type Answer, anyOf } from "./pathPatterns";
import { samplePath } from "./routeFacts";
import { settle } from "./settling";
import { filterStep, IDENTITY, mentionOf, statedStep } from "./steps";
import { constantText, entriesOf, fieldOf, functionIn, itemsOf } from "./values";

interface Filter {
  file: SourceFile;
  root: string;
  /** Only a layout has one. It is not told the path. */
  folder?: string;
  steps: Step[];
}

export function fileRoutes(inspector: Inspector): Endpoint[] {
  return [...FILE_ROUTINGS, NUXT_ROUTING].flatMap((routing) => {
    const files = inspector.files.filter(({ path }) => routing.file.test(path));
    if (files.length === 0 || (routing.imports && !inspector.files.some(importing(routing.imports)))) return [];
    const filters = routing.before?.flatMap((filter) => filtersOf(inspector, filter)) ?? [];
    return files.flatMap((file) => routesOf(inspector, routing, file, filters));
  });
}

/** Any page's address will do for calling one, so no middleware is sure to run. */
export function serverActions({ world }: Inspector): Endpoint[] {
  return world.backlog.functions.flatMap((handler) => {
    const { definition, file, heldAs } = handler.closure ?? {};
    if (!file || file.isTest || !definition?.decorators.some((mark) => writtenName(mark) === SERVER_ACTION)) return [];
    const path = `/${UNKNOWN_PART}#${definition.name || (heldAs ?? "action")}`;
    return { method: "POST", path, declaredAt: mentionOf(handler).place, handler, group: file.path, steps: [] };
  });
}

function routesOf(
  inspector: Inspector,
  routing: FileRouting,
  file: SourceFile,
  filters: readonly Filter[],
): Endpoint[] {
  const { root = "", path: below = "", method: inName } = routing.file.exec(file.path)?.groups ?? {};
  if (!routing.isFlat && /(^|\/)_/.test(below)) return [];
  const path = fullPath(routing.isFlat ? flatPath(below) : nestedPath(below));
  const before = filters.filter((filter) => filter.root === root && below.startsWith(filter.folder ?? ""));
  return Object.entries(routing.exports).flatMap(([name, method]) => {
    const found = exported(inspector, file, name);
    if (!found || (routing === NUXT_ROUTING && !found.isDeclared)) return [];
    return handlersIn(found).map(({ handler, ending }): Endpoint => {
      const route = { method: inName?.toUpperCase() ?? method, path: path + ending };
      const steps = before.flatMap((filter) => {
        const answer = runsFor(filter.file, path);
        return answer === false
          ? []
          : filter.steps
              .map((step) => ({ ...step, isConditional: !answer }))
              .map((step) => (filter.folder === undefined ? settle(inspector, step, route) : step));
      });
      const group = groupOf(file, below);
      return {
        ...route,
        declaredAt: found.place,
        handler,
        group,
        steps: [...steps, ...found.wrappers],
        hasUnknownSteps: !handler,
      };
    });
  });
}

/** SvelteKit's form actions are a table of functions. */
function handlersIn({ functions, value }: Exported) {
  const table = functions.length > 0 ? [] : entriesOf(value).filter(([, held]) => functionIn(held));
  if (table.length === 0) return [{ handler: functions.at(-1), ending: "" }];
  return table.map(([name, held]) => ({ handler: functionIn(held), ending: name === "default" ? "" : `#${name}` }));
}

/** The first folder that names a kind of thing, with all below it. */
function groupOf({ path }: SourceFile, below: string): string {
  const [kind = ""] = /^(?:(?:api|v\d+|\([^/]*\))\/)*[^/.]*/.exec(below) ?? [];
  return below ? path.slice(0, path.lastIndexOf(below)) + kind : posix.dirname(path);
}

function nestedPath(below: string): string {
  return below
    .replace(/(^|\/)index$/, "")
    .replace(/(?<=^|\/)(\([^/]*\)|@[^/]*)(?=\/|$)/g, "")
    .replace(/\[+(?:\.\.\.)?([\w-]*)[^\]]*\]+/g, (_, name: string) => (name ? `{${name.replaceAll("-", "_")}}` : "*"));
}

function flatPath(below: string): string {
  const segments = below.replaceAll("[.]", "\0").split(/\+?[./]/);
  return segments
    .filter((segment) => !segment.startsWith("_") && segment !== "index")
    .map((segment) =>
      segment
        .replace(/[()[\]]|_$/g, "")
        .replace(/^\$$/, "*")
        .replace(/\$(\w+)/, "{$1}")
        .replaceAll("\0", "."),
    )
    .join("/");
}

function filtersOf(inspector: Inspector, filter: FileFilter): Filter[] {
  const found = inspector.files.flatMap((file) => {
    const { root, folder } = filter.file.exec(file.path)?.groups ?? {};
    const own =
      root === undefined ? undefined : filter.exports.map((name) => exported(inspector, file, name)).find(Boolean);
    if (root === undefined || !own) return [];
    const mention = { name: posix.parse(file.path).name, place: own.place };
    const steps = own.functions.map((run) => filterStep(mention, run));
    const isLogin = file.module.imports.some((specifier) => REQUIRES_LOGIN.test(specifier));
    return {
      file,
      root,
      folder,
      steps:
        steps.length > 0 && !isLogin
          ? [...own.wrappers, ...steps]
          : [statedStep(mention, isLogin && !steps[0] ? IDENTITY : "unknown"), ...steps],
    };
  });
  return found.sort((a, b) => (a.folder?.length ?? 0) - (b.folder?.length ?? 0));
}

/** Next's middleware may list the paths that it is for, with `:name*` and regular expressions in them. */
function runsFor(file: SourceFile, path: string): Answer {
  const matcher = fieldOf(fieldOf(file.exports, "config"), "matcher");
  const sample = samplePath(path);
  if (!matcher) return true;
  return anyOf(
    itemsOf(matcher).map((item) => {
      const source = constantText(fieldOf(item, "source") ?? item)
        ?.replace(/\/:\w+\*/g, "(?:/.*)?")
        .replace(/\/:\w+\?/g, "(?:/[^/]+)?")
        .replace(/(?<!\?):\w+(\+|(?=\())?/g, (_, after?: string) =>
          after === "+" ? ".+" : after === "" ? "" : "[^/]+",
        );
      return source === undefined || sample === undefined ? undefined : matchesRegex(`^${source}/?$`, sample);
    }),
  );
}
