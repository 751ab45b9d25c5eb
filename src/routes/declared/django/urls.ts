// Walks Django's URL patterns from the root down, through includes and the REST framework's routers.
import { LimitError } from "../../../core/tooMuch";
import type { HeapObject } from "../../../flow/state/heap";
import type { Value } from "../../../flow/state/value";
import type { SourceFile } from "../../../flow/world/world";
import { matchesPattern } from "../../../rules/pattern";
import { DJANGO } from "../../../rules/routing/django";
import { HOLE } from "../../../rules/vocabulary";
import type { Endpoint } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { fullPath } from "../../paths";
import { importing } from "../callers";
import { isNamed, type NotedCall } from "../recorder";
import { role, statedStep } from "../steps";
import { classIn, constantText, fieldOf, isList, itemsOf, textWithHoles } from "../values";
import { withMiddleware } from "./middleware";
import { DjangoProject } from "./project";
import { Views } from "./views";

const MAX_VISITS = 50_000;

export function djangoRoutes(inspector: Inspector): Endpoint[] {
  const files = inspector.files.filter((file) => file.scope?.get("urlpatterns"));
  if (files.length === 0 || !inspector.files.some(importing(DJANGO.imports))) return [];
  const project = new DjangoProject(inspector);
  const urls = new Urls(project);
  const { roots } = project;
  for (const root of roots) urls.addModule(root, []);
  // What no root is seen to include is included by code that only runs, or is the root itself.
  const trial = new Urls(project);
  for (const file of files) if (!urls.reaches(file)) trial.addModule(file, []);
  for (const file of files)
    if (!urls.reaches(file) && !trial.includes(file)) urls.addModule(file, roots.length > 0 ? [HOLE] : []);
  return withMiddleware(project, urls.endpoints);
}

class Urls {
  readonly endpoints: Endpoint[] = [];
  private readonly views: Views;
  private readonly visited = new Set<NotedCall | undefined>();
  private readonly included = new Set<NotedCall | undefined>();
  /** The lists that are being walked, since one may include itself. */
  private readonly open = new Set<HeapObject>();
  private visits = 0;

  constructor(private readonly project: DjangoProject) {
    this.views = new Views(project);
  }

  addModule(file: SourceFile, above: readonly string[]): void {
    this.project.inspector.attempt(file, () => this.add(this.patternsOf(file), above));
  }

  reaches(file: SourceFile): boolean {
    return itemsOf(this.patternsOf(file)).some((item) => this.visited.has(this.project.recorder.behind(item)));
  }

  /** Below some prefix. */
  includes(file: SourceFile): boolean {
    return itemsOf(this.patternsOf(file)).some((item) => this.included.has(this.project.recorder.behind(item)));
  }

  private patternsOf(file: SourceFile): Value | undefined {
    return fieldOf(this.project.recorder.rerun(file), "urlpatterns");
  }

  private add(patterns: Value | undefined, above: readonly string[]): void {
    const { recorder } = this.project;
    const [list] = patterns?.objects ?? [];
    if (!list || this.open.has(list)) return;
    this.open.add(list);
    for (const item of itemsOf(patterns)) {
      if (++this.visits > MAX_VISITS) throw new LimitError();
      const call = recorder.behind(item);
      const inner = isList(item) ? item : fieldOf(item, "urlpatterns");
      if (inner) this.add(inner, [...above, ""]);
      if (!call) continue;
      this.visited.add(call);
      if (above.length > 0) this.included.add(call);
      if (isNamed(call, DJANGO.pattern.api)) this.addPattern(call, above);
      else if (isNamed(call, DJANGO.include.api)) this.addInclude(call, above);
      else if (/^(urls|get_urls)$/.test(call.name)) this.addRouter(recorder.behind(call.receiver), above);
      else for (const given of call.args) this.add(given, above);
    }
    this.open.delete(list);
  }

  private addPattern(call: NotedCall, above: readonly string[]): void {
    const { args, named, place, name } = call;
    const [route = named.get("route") ?? named.get("regex"), view = named.get("view")] = args;
    if (!route || !view) return;
    const pieces = [...above, name === "path" ? textWithHoles(route) : plainRegex(textWithHoles(route))];
    const inner = this.project.recorder.behind(view);
    if (isList(view) || (inner && (isNamed(inner, DJANGO.include.api) || inner.name === "urls")))
      return this.add(view, pieces);
    const path = fullPath(pieces.join(""));
    if (view.apis.some((api) => matchesPattern(DJANGO.adminSite.api, api.path))) {
      const steps = [statedStep({ name: "admin_view", place }, role("staff"))];
      this.endpoints.push({ method: "ANY", path: fullPath(path, "*"), declaredAt: place, group: path, steps });
    } else this.endpoints.push(...this.views.endpointsOf(view, path, call));
  }

  private addInclude({ args: [given], place }: NotedCall, above: readonly string[]): void {
    // A module's name may come with that of its application.
    const dotted = constantText(itemsOf(given)[0]);
    const file = dotted === undefined ? undefined : this.project.moduleNamed(dotted, place.path);
    if (file) this.addModule(file, [...above, ""]);
    else this.add(given, above);
  }

  private addRouter(router: NotedCall | undefined, above: readonly string[]): void {
    for (const call of this.registeredWith(router)) {
      const [prefix = call.named.get("prefix"), viewSet = call.named.get("viewset")] = call.args;
      const type = classIn(viewSet);
      const path = fullPath(above.join("") + this.prefixOf(router) + plainRegex(prefix ? textWithHoles(prefix) : ""));
      if (type) this.endpoints.push(...this.views.endpointsOfViewSet(type, path, call));
    }
  }

  private registeredWith(router: NotedCall | undefined): NotedCall[] {
    const { recorder } = this.project;
    return recorder.calls.filter(
      (call) => call.name === "register" && router && recorder.behind(call.receiver) === router,
    );
  }

  /** A nested router lies below one record of its parent's. */
  private prefixOf(router: NotedCall | undefined): string {
    const parent = this.project.recorder.behind(router?.args[0]);
    const lookup = constantText(router?.named.get("lookup")) ?? "nested";
    return parent ? `${this.prefixOf(parent)}${constantText(router?.args[1]) ?? HOLE}/{${lookup}_pk}/` : "";
  }
}

/** Leaves the named groups for `fullPath`, and spells out the rest. */
function plainRegex(pattern: string): string {
  const bare = pattern.replace(/^\^|(\$|\\Z)$/g, "").replaceAll("(?:", "(?=");
  // The dashes keep the slashes at either end.
  return fullPath(`-${bare}-`)
    .slice("/-".length, -1)
    .replace(/\(\?=([^()]*)\)\??/g, "$1")
    .replace(/\([^()]*\)[?*+]?/g, "{arg}")
    .replace(/\.[*+]/g, "*")
    .replace(/\\|(?<=[/}])\?/g, "");
}
