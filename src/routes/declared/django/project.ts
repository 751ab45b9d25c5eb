// A Django project's settings and modules, as its URL configuration sees them.
import { objectValue, type Value } from "../../../flow/state/value";
import type { SourceFile } from "../../../flow/world/world";
import { DJANGO } from "../../../rules/routing/django";
import type { Inspector } from "../../inspector";
import { Annotations } from "../annotated/annotations";
import { importing } from "../callers";
import { inheritsFrom, nearest } from "../classes";
import { isNamed, type NotedCall, Recorder } from "../recorder";
import { classIn, fieldOf, functionIn, isList } from "../values";

const SETTINGS = ["ROOT_URLCONF", "MIDDLEWARE", "REST_FRAMEWORK"];

export class DjangoProject {
  readonly recorder: Recorder;
  readonly annotations: Annotations;
  private readonly settingsFiles: SourceFile[];
  private readonly modules = new Map<string, SourceFile[]>();

  constructor(readonly inspector: Inspector) {
    const isSettings = ({ scope }: SourceFile): boolean => SETTINGS.some((name) => scope?.get(name));
    const usesUrls = importing(DJANGO.imports);
    this.settingsFiles = inspector.files
      .filter(isSettings)
      .filter(({ path }) => !/test/.test(path.split("/").at(-1) ?? ""));
    this.annotations = new Annotations(inspector);
    this.recorder = new Recorder(inspector, {
      notes: (call) => this.isConfiguration(call),
      hear() {},
      reruns: (file) => isSettings(file) || /(^|\/)urls\b/.test(file.path) || (usesUrls(file) && holdsUrls(file)),
    });
  }

  /** From the settings that lie nearest to the file. */
  setting(name: string, near: string): Value | undefined {
    const files = this.settingsFiles.filter(({ scope }) => scope?.get(name));
    const file = nearest(files, near, (found) => found);
    return file && fieldOf(this.recorder.rerun(file), name);
  }

  /** The modules that settings name as the root of the URLs. */
  get roots(): SourceFile[] {
    const named = this.settingsFiles.map(({ scope, path }) =>
      this.moduleNamed(String(scope?.get("ROOT_URLCONF")?.constant), path),
    );
    return [...new Set(named)].filter((file) => file !== undefined);
  }

  moduleNamed(dotted: string, near: string): SourceFile | undefined {
    const stem = `/${dotted.replaceAll(".", "/")}`;
    const isMeant = ({ path }: SourceFile): boolean =>
      [".py", "/__init__.py"].some((ending) => `/${path}`.endsWith(stem + ending));
    const files =
      this.modules.get(dotted) ?? this.inspector.files.filter(isMeant).sort((a, b) => a.path.length - b.path.length);
    this.modules.set(dotted, files);
    return nearest(files, near, (file) => file);
  }

  /** What `shop.auth.IsOwner` names, in the project or in a library. */
  valueNamed(dotted: string, near: SourceFile): Value {
    const dot = dotted.lastIndexOf(".");
    const [specifier, member] = [dotted.slice(0, dot), dotted.slice(dot + 1)];
    const { scope } = this.moduleNamed(specifier, near.path) ?? {};
    const library = () =>
      this.inspector.evaluate({ file: near }, { kind: "import", choices: [{ specifier, member }], start: 0, end: 0 });
    return (scope && fieldOf(objectValue(scope), member)) ?? library();
  }

  private isConfiguration(call: NotedCall): boolean {
    const { pattern, include, collects, router } = DJANGO;
    const { name, callee, receiver, args } = call;
    const type = classIn(callee);
    if (type) return inheritsFrom(type, router.api);
    if (name === "as_view" || [pattern, include, collects, router].some(({ api }) => isNamed(call, api))) return true;
    if (name === "register") return this.recorder.behind(receiver) !== undefined;
    // Whatever is given a view wraps it.
    const made = this.recorder.behind(args[0]);
    return !isList(receiver) && (made ? !isNamed(made, pattern.api) : functionIn(args[0]) !== undefined);
  }
}

function holdsUrls({ scope }: SourceFile): boolean {
  return scope?.entries().some(([name]) => /url|pattern|router/i.test(name) && name !== "url") ?? false;
}
