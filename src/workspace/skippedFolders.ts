import { readdirSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import type { SkipReason } from "../core/skipped";
import { isAmongServedFiles } from "./fileKinds";
import type { Workspace, WorkspaceFolder } from "./workspace";

const named = (reason: SkipReason, names: string) => names.split(/\s+/).map((name) => [name, reason] as const);

/** No application gives a part of itself one of these names. */
const TELLING_NAMES = new Map([
  ...named("vendored", "node_modules bower_components jspm_packages site-packages .venv .yarn"),
  ...named("generated", "__pycache__ .next .nuxt .svelte-kit .gradle .tox .mypy_cache .pytest_cache"),
  ...named("generated", ".ipynb_checkpoints .terraform"),
]);
/** These are plain words too, as in `app/controllers/vendor`. They count only where a tool would put them. */
const PLAIN_NAMES = new Map([...named("vendored", "vendor third_party venv Pods"), ...named("generated", "dist")]);
const HOLDS_LIBRARIES = /^(static|public|assets|webapp|wwwroot|www|js|javascripts?|scripts|css|stylesheets|libs?)$/;
const NAMED_FOR_A_RELEASE = /^[a-z][\w.-]*[-@]v?\d+\.\d+\.\d+$/i;
const MANIFEST =
  /^(package\.json|composer\.json|go\.mod|Gemfile|Cargo\.toml|Podfile|pyproject\.toml|setup\.py|requirements.*\.txt|pom\.xml|build\.gradle(\.kts)?|CMakeLists\.txt|.*\.(csproj|gemspec)|\.git)$/;
const MARK_OF_A_TOOL = /^(autoload\.php|modules\.txt|pyvenv\.cfg|Manifest\.lock)$/;

/** Whether a folder holds third-party or generated code. */
export function reasonToSkipFolder(
  absolutePath: string,
  root: Pick<WorkspaceFolder, "absolutePath">,
): SkipReason | undefined {
  const [name, parent] = [basename(absolutePath), dirname(absolutePath)];
  if (NAMED_FOR_A_RELEASE.test(name) && isServed(parent, root.absolutePath)) return "vendored";
  const reason = PLAIN_NAMES.get(name);
  if (!reason) return TELLING_NAMES.get(name);
  const isWhereToolsPutIt =
    parent === root.absolutePath ||
    HOLDS_LIBRARIES.test(basename(parent)) ||
    holds(parent, MANIFEST) ||
    holds(absolutePath, MARK_OF_A_TOOL);
  return isWhereToolsPutIt ? reason : undefined;
}

/** Takes paths as reports show them, and leaves out those in a folder that a walk would skip. */
export function ownFilesAmong(paths: readonly string[], workspace: Workspace): string[] {
  const known = new Map<string, boolean>();
  const isSkipped = (folder: string): boolean => {
    let answer = known.get(folder);
    if (answer !== undefined) return answer;
    const place = workspace.place(folder);
    const isBelowRoot = place !== undefined && folder !== place.folder.absolutePath;
    answer = isBelowRoot && (isSkipped(dirname(folder)) || reasonToSkipFolder(folder, place.folder) !== undefined);
    known.set(folder, answer);
    return answer;
  };
  return paths.filter((path) => !isSkipped(join(workspace.absolutePathOf(path) ?? "/", "..")));
}

function isServed(folder: string, root: string): boolean {
  return isAmongServedFiles(`${relative(root, folder).replaceAll(sep, "/")}/`);
}

function holds(folder: string, name: RegExp): boolean {
  try {
    return readdirSync(folder).some((child) => name.test(child));
  } catch {
    return false;
  }
}
