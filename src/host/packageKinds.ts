// A library's users are not known, so whatever it exports is an entry point. An application has only its clients.
import { posix } from "node:path";
import { RULES } from "../rules/catalog";
import { confidenceOf, withCaveat } from "../rules/caveats";
import type { Detection } from "../rules/detection";
import type { Snapshot } from "../workspace/git/snapshot";

type PackageKind = "application" | "library";

interface Manifest {
  /** The files that it speaks for. */
  source: RegExp;
  /** Its name, within a folder. */
  name: RegExp;
  /** With no answer, the next folder up decides. */
  kind: (text: string) => PackageKind | undefined;
}

const says = (pattern: RegExp, kind: PackageKind, otherwise?: PackageKind) => (text: string) =>
  pattern.test(text) ? kind : otherwise;

const IS_NPM_APPLICATION = /"private"\s*:\s*true|"(start|dev)"\s*:\s*"/;
const IS_NPM_LIBRARY = /"(exports|files|types|peerDependencies)"\s*:/;
const NEEDS_PYTHON_SERVER = /^[\s"']*(gunicorn|uvicorn|uwsgi|waitress|cheroot|daphne|hypercorn)\b/im;
const OPTIONAL_PYTHON_PACKAGES = /^\w*extras\w*\s*=|extras_require|optional-dependencies|dependency-groups|\.group\./m;

/** Within a folder, the first that answers decides. */
const MANIFESTS: Manifest[] = [
  {
    source: /\.([cm]?[jt]sx?|vue|svelte|html?)$/,
    name: /^package\.json$/,
    kind: (text) => {
      if (IS_NPM_LIBRARY.test(text) && !/"private"\s*:\s*true/.test(text)) return "library";
      return IS_NPM_APPLICATION.test(text) ? "application" : "library";
    },
  },
  { source: /./, name: /^(manage\.py|artisan|config\.ru|main\.go|Procfile)$/, kind: () => "application" },
  {
    source: /\.py$/,
    name: /^(pyproject\.toml|setup\.(py|cfg))$/,
    kind: (text) =>
      NEEDS_PYTHON_SERVER.test(text.split(OPTIONAL_PYTHON_PACKAGES)[0] ?? "") ? "application" : "library",
  },
  { source: /\.php$/, name: /^composer\.json$/, kind: says(/"type"\s*:\s*"project"/, "application", "library") },
  { source: /\.e?rb$/, name: /\.gemspec$/, kind: () => "library" },
  { source: /\.cs$/, name: /\.csproj$/, kind: says(/Sdk\.Web"|<OutputType>(Win)?Exe/, "application") },
  {
    source: /\.cs$/,
    name: /\.csproj$/,
    kind: says(/<(PackageId|IsPackable>true|GeneratePackageOnBuild>true)/, "library"),
  },
  {
    source: /\.java$/,
    name: /^(pom\.xml|build\.gradle(\.kts)?)$/,
    kind: says(/spring-boot-maven-plugin|id\W+org\.springframework\.boot\W|<packaging>war/, "application"),
  },
  { source: /./, name: /^(Dockerfile|(docker-)?compose\.ya?ml)$/, kind: () => "application" },
];

/** Go lets no other module import these. */
const IS_INTERNAL_TO_GO_MODULE = /(^|\/)(internal|cmd)\/.*\.go$/;

/** In an application, a flaw that no client is known to reach has low confidence. Other code is taken for a library. */
export async function weighedByPackage(
  detections: readonly Detection[],
  surroundings: Snapshot | undefined,
  paths: Iterable<string>,
): Promise<Detection[]> {
  const doubted = detections.filter(needsOutsideCaller);
  if (!surroundings || doubted.length === 0) return [...detections];
  const kinds = new PackageKinds(surroundings, paths);
  const unreached = new Set<Detection>();
  for (const detection of doubted) {
    if ((await kinds.of((detection.trace?.[0] ?? detection).path)) === "application") unreached.add(detection);
  }
  return detections.map((detection) => (unreached.has(detection) ? withCaveat(detection, "noClient") : detection));
}

function needsOutsideCaller(detection: Detection): boolean {
  const { rule, origin, servesClient, guardsPasswords } = detection;
  const lacksClient = RULES[rule].needsClient === true && !servesClient && !guardsPasswords;
  return confidenceOf(detection) !== "low" && (origin === "parameter" || origin === "option" || lacksClient);
}

class PackageKinds {
  private readonly texts = new Map<string, Promise<string>>();
  private readonly manifestsByFolder = new Map<string, string[]>();

  constructor(
    private readonly snapshot: Snapshot,
    paths: Iterable<string>,
  ) {
    for (const path of paths) {
      if (!MANIFESTS.some(({ name }) => name.test(posix.basename(path)))) continue;
      const folder = posix.dirname(path);
      this.manifestsByFolder.set(folder, [...(this.manifestsByFolder.get(folder) ?? []), path]);
    }
  }

  async of(path: string): Promise<PackageKind> {
    if (IS_INTERNAL_TO_GO_MODULE.test(path)) return "application";
    for (let folder = path; folder !== posix.dirname(folder);) {
      folder = posix.dirname(folder);
      for (const { source, name, kind } of MANIFESTS) {
        const manifests = source.test(path) ? (this.manifestsByFolder.get(folder) ?? []) : [];
        const texts = manifests.filter((each) => name.test(posix.basename(each))).map((each) => this.read(each));
        const answers = (await Promise.all(texts)).map(kind);
        const answer = answers.includes("application") ? "application" : answers.find(Boolean);
        if (answer) return answer;
      }
    }
    return "library";
  }

  private read(path: string): Promise<string> {
    const text =
      this.texts.get(path) ?? this.snapshot.readAll([path]).then(([file]) => (file && "text" in file ? file.text : ""));
    this.texts.set(path, text);
    return text;
  }
}
