// The bare specifiers that JavaScript projects give to their own files: tsconfig paths and workspace packages.
import { posix } from "node:path";
import { createPathsMatcher, type TsConfigJson } from "get-tsconfig";
import JSON5 from "json5";
import { moduleFiles } from "./moduleFiles";

export const MANIFEST = /(^|\/)(package|[jt]sconfig[\w.-]*)\.json$/;

export class PackageAliases {
  private readonly manifests = new Map<string, Record<string, unknown>>();
  private readonly packages = new Map<string, string>();
  private readonly matchers = new Map<string, (specifier: string) => string[]>();

  constructor(manifests: readonly { path: string; text: string }[]) {
    for (const { path, text } of manifests) {
      const content = parseObject(text);
      this.manifests.set(path, content);
      const isPackage = posix.basename(path) === "package.json" && typeof content.name === "string";
      if (isPackage && !this.packages.has(String(content.name))) this.packages.set(String(content.name), path);
    }
  }

  candidates(specifier: string, importer: string): string[] {
    if (specifier.startsWith(".")) return [];
    return [...this.matcherFor(posix.dirname(importer))(specifier), ...this.inPackage(specifier)].flatMap(moduleFiles);
  }

  /** A package mostly points at what its build writes, so its sources are tried too. */
  private inPackage(specifier: string): string[] {
    const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const manifest = this.packages.get(name);
    if (!manifest) return [];
    const { exports, source, module, main } = this.manifests.get(manifest) ?? {};
    const exported = isObject(exports) && `.${subpath}` in exports ? exports[`.${subpath}`] : subpath ? [] : exports;
    const declared = stringsIn([exported, subpath ? [] : [source, module, main]]);
    const sources = declared.map((path) => path.replace(/^(\.\/)?(dist|build|lib|out)(\/(esm|cjs))?\//, "src/"));
    return [...declared, ...sources, `.${subpath}`, `src${subpath}`].map((path) => posix.join(manifest, "..", path));
  }

  private matcherFor(folder: string): (specifier: string) => string[] {
    let matcher = this.matchers.get(folder);
    if (!matcher) {
      const path = ["tsconfig.json", "tsconfig.app.json", "jsconfig.json", "tsconfig.base.json"]
        .map((name) => posix.join(folder, name))
        .find((candidate) => this.compilerOptions(candidate).baseUrl !== undefined);
      const parent = posix.dirname(folder);
      matcher = path ? this.matcherOf(path) : parent === folder ? () => [] : this.matcherFor(parent);
      this.matchers.set(folder, matcher);
    }
    return matcher;
  }

  private matcherOf(path: string): (specifier: string) => string[] {
    const { baseUrl = "", paths } = this.compilerOptions(path);
    const root = "/workspace/";
    try {
      const match = createPathsMatcher({
        path: `${root}tsconfig.json`,
        config: { compilerOptions: { baseUrl, paths } },
      });
      return (specifier) => (match?.(specifier) ?? []).flatMap((found) => found.split(root).slice(1, 2));
    } catch {
      // TypeScript refuses these paths too. The imports that needed them are counted as unresolved.
      return () => [];
    }
  }

  /** Follows `extends` here, because the library would follow it on the disk, outside the path rules. */
  private compilerOptions(
    path: string,
    visited: string[] = [],
  ): Pick<TsConfigJson.CompilerOptions, "baseUrl" | "paths"> {
    const config = visited.includes(path) ? undefined : (this.manifests.get(path) as TsConfigJson | undefined);
    const inherited = stringsIn(config?.extends).reduce(
      (options, base) => ({
        ...options,
        ...this.compilerOptions(posix.join(path, "..", base.replace(/(\.json)?$/, ".json")), [...visited, path]),
      }),
      {} as Pick<TsConfigJson.CompilerOptions, "baseUrl" | "paths">,
    );
    const { baseUrl, paths } = config?.compilerOptions ?? {};
    const options = paths ? { ...inherited, paths } : inherited;
    if (typeof baseUrl === "string") return { ...options, baseUrl: posix.join(path, "..", baseUrl) };
    return paths ? { baseUrl: posix.dirname(path), ...options } : options;
  }
}

function parseObject(text: string): Record<string, unknown> {
  try {
    const content: unknown = JSON5.parse(text);
    return isObject(content) ? content : {};
  } catch {
    return {};
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return isObject(value) ? Object.values(value).flatMap(stringsIn) : [];
}
