// What a Nest application's start and its modules put on its controllers: prefixes, guards and middleware.
import type { HeapObject } from "../../../flow/state/heap";
import type { Value } from "../../../flow/state/value";
import type { Place } from "../../../rules/detection";
import { matchesPattern } from "../../../rules/pattern";
import { NEST_NAMES } from "../../../rules/routing/controllers";
import type { Step } from "../../endpoint";
import { fullPath } from "../../paths";
import { bearingOn } from "../applications";
import { functionsCalling, importing } from "../callers";
import { classesOf, instanceOf, methodOf } from "../classes";
import { allOf, type Answer, anyOf, matchesMethod, matchesPath, not } from "../pathPatterns";
import { type NotedCall, Recorder } from "../recorder";
import { filterStep, mentionOf } from "../steps";
import { classIn, constantText, fieldOf, functionIn, itemsOf, textsIn, textWithHoles, upperCaseNames } from "../values";
import type { MappedAction } from "./actions";
import { type Annotation, type Annotations, only } from "./annotations";

const CONFIGURES = /^(setGlobalPrefix|enableVersioning|useGlobalGuards|forRoutes)$/;

export class NestApplication {
  readonly guards: { guard: Value; place: Place }[];
  private readonly recorder: Recorder;
  private readonly modulePaths = new Map<HeapObject | undefined, string>();

  constructor(private readonly annotations: Annotations) {
    const { inspector } = annotations;
    this.recorder = new Recorder(inspector, { notes: ({ name }) => CONFIGURES.test(name), hear() {} });
    for (const start of functionsCalling(inspector, CONFIGURES, importing(/^@nestjs\//)))
      this.recorder.runWithGiven(start);
    const modules = classesOf(inspector).flatMap((type) => only(annotations.on(type), NEST_NAMES.module));
    const provided = modules.flatMap(({ args: [options], place }) =>
      itemsOf(fieldOf(options, "providers")).flatMap((provider) => {
        const isGuard = fieldOf(provider, "provide")?.apis.some(({ path }) =>
          matchesPattern(NEST_NAMES.globalGuard.api, path),
        );
        const guard = ["useClass", "useExisting", "useValue", "useFactory"]
          .map((key) => fieldOf(provider, key))
          .find(Boolean);
        return isGuard && guard ? { guard, place } : [];
      }),
    );
    const used = this.callsNamed("useGlobalGuards").flatMap(({ args, place }) =>
      args.map((guard) => ({ guard, place })),
    );
    this.guards = [...provided, ...used];
    this.findModulePaths(modules);
  }

  /** One for each version of the action. */
  prefixesOf(action: MappedAction): string[] {
    const [global, options] = this.callsNamed("setGlobalPrefix", action)[0]?.args ?? [];
    const isLeftOut = this.names(fieldOf(options, "exclude"), action, "") === true;
    const prefix = global && !isLeftOut ? textWithHoles(global) : "";
    return this.versionsOf(action).map(
      (version) => `${prefix}/${version}/${this.modulePaths.get(action.controller) ?? ""}`,
    );
  }

  middlewareOf(action: MappedAction): Step[] {
    const { inspector } = this.annotations;
    return this.callsNamed("forRoutes", action).flatMap((call) => {
      const chain = this.recorder.chainOf(call);
      const given = (name: string): Value[] => chain.flatMap((link) => (link.name === name ? link.args : []));
      const included = anyOf(call.args.map((routes) => this.names(routes, action, "/**")));
      const answer = allOf([included, not(anyOf(given("exclude").map((routes) => this.names(routes, action, ""))))]);
      return (answer === false ? [] : given("apply")).flatMap((middleware) => {
        const type = classIn(middleware);
        const run = type ? methodOf(type, "use") : functionIn(middleware);
        const mention = run && { name: mentionOf(type ?? run).name, place: call.place, isConditional: !answer };
        return mention ? filterStep(mention, run, type && instanceOf(inspector, type)) : [];
      });
    });
  }

  /** `RouterModule` puts all the controllers of a module below a path. */
  private findModulePaths(modules: readonly Annotation[]): void {
    const seen = new Set<HeapObject | undefined>();
    const addRoutes = (routes: Value | undefined, above: string): void => {
      for (const route of itemsOf(routes)) {
        if (seen.has(route.objects[0])) continue;
        seen.add(route.objects[0]);
        const path = `${above}/${constantText(fieldOf(route, "path")) ?? ""}`;
        const module = classIn(route) ?? classIn(fieldOf(route, "module"));
        const [options] = modules.find(({ holder }) => holder === module)?.args ?? [];
        for (const controller of itemsOf(fieldOf(options, "controllers")))
          this.modulePaths.set(classIn(controller), path);
        addRoutes(fieldOf(route, "children"), path);
      }
    };
    for (const call of this.annotations.recorder.calls) {
      if (call.names.includes("~.RouterModule.register")) addRoutes(call.args[0], "");
    }
  }

  private versionsOf(action: MappedAction): string[] {
    const { annotations, classAnnotations } = action;
    const [versioning] = this.callsNamed("enableVersioning", action);
    const [options] = versioning?.args ?? [];
    if (!versioning || (options && upperCaseNames(fieldOf(options, "type"))[0] !== "URI")) return [""];
    const own = only(annotations, NEST_NAMES.version)[0]?.args[0];
    const ofClass = classAnnotations.map(({ args }) => fieldOf(args[0], "version")).find(Boolean);
    const given = fieldOf(options, "prefix")?.constant;
    const versions = textsIn(own ?? ofClass ?? fieldOf(options, "defaultVersion"));
    return versions.length > 0 ? versions.map((version) => `${given === false ? "" : (given ?? "v")}${version}`) : [""];
  }

  /** Routes are named by a controller, a path, or a path with a method. A bare path is followed by `below`. */
  private names(routes: Value | undefined, action: MappedAction, below: string): Answer {
    const own = fullPath(action.prefix ?? "", action.path ?? "");
    return anyOf(
      itemsOf(routes).map((route) => {
        if (classIn(route)) return classIn(route) === action.controller;
        const written = constantText(fieldOf(route, "path") ?? route)?.replace(/\(\.\*\)|\{?\*\w*\}?/g, "**");
        const glob = written === undefined ? undefined : fullPath(written, route.objects[0] ? "" : below);
        const methods = upperCaseNames(fieldOf(route, "method")).filter((method) => method !== "ALL");
        return allOf([matchesPath(glob, own), matchesMethod(methods, action.method)]);
      }),
    );
  }

  private callsNamed(name: string, action?: MappedAction): NotedCall[] {
    const calls = this.recorder.calls.filter((call) => call.name === name);
    return action ? bearingOn(this.annotations.inspector, action.place.path, calls) : calls;
  }
}
