// A Java application's own filters and interceptors.
import type { HeapObject } from "../../../flow/state/heap";
import { SPRING_SECURITY } from "../../../rules/routing/accessRules";
import { JAVA_WEB } from "../../../rules/routing/controllers";
import type { Endpoint, Step } from "../../endpoint";
import { type Action, pathsIn } from "../annotated/actions";
import { type Annotations, only } from "../annotated/annotations";
import { areTogether } from "../applications";
import { functionsCalling, importing } from "../callers";
import { classesOf, type ClassObject, inheritsFrom, instanceOf, methodOf } from "../classes";
import { allOf, type Answer, anyOf, matchesPath, not } from "../pathPatterns";
import { Recorder } from "../recorder";
import { settle } from "../settling";
import { filterStep, mentionOf, predicateStep, statedStep } from "../steps";
import { constantText, itemsOf } from "../values";
import { matchesServletPattern, type WebDescriptor } from "./descriptor";

interface PathFilter {
  step: Step;
  covers(path: string): Answer;
}

export class JavaFilters {
  private readonly servletFilters: PathFilter[];
  private readonly interceptors: PathFilter[];
  private readonly requestFilters: HeapObject[];

  constructor(
    private readonly annotations: Annotations,
    private readonly descriptor: WebDescriptor,
  ) {
    const { inspector } = annotations;
    const classes = classesOf(inspector).filter((type) => !type.class.definition.isAbstract);
    // Beside Spring Security, a filter finds out who calls, and the rules refuse.
    const areRulesElsewhere = inspector.files.some(importing(SPRING_SECURITY.imports));
    this.servletFilters = areRulesElsewhere ? [] : classes.flatMap((type) => this.servletFilter(type));
    this.requestFilters = classes.filter((type) => inheritsFrom(type, JAVA_WEB.requestFilter.api));
    this.interceptors = this.findInterceptors();
  }

  ofServlets(endpoint: Endpoint): Step[] {
    return this.covering(this.servletFilters, endpoint);
  }

  interceptorsOf(endpoint: Endpoint): Step[] {
    return this.covering(this.interceptors, endpoint);
  }

  /** A filter with a binding annotation runs only where that stands too. */
  ofResource({ annotations, classAnnotations }: Action, endpoint: Endpoint): Step[] {
    const { inspector } = this.annotations;
    return this.requestFilters.flatMap((type) => {
      const own = this.annotations.on(type);
      const places = only(own, JAVA_WEB.nameBinding).map(({ place }) => place.start);
      const bindings = places.map((start) => own.find(({ place }) => place.start === start)?.name);
      const isBound = bindings.every((binding) =>
        [...annotations, ...classAnnotations].some(({ name }) => name === binding),
      );
      const method = isBound && methodOf(type, "filter");
      const isProvided = own.some(({ name }) => name === "Provider");
      const mention = { ...mentionOf(type), isConditional: !isProvided };
      return method ? settle(inspector, filterStep(mention, method, instanceOf(inspector, type)), endpoint) : [];
    });
  }

  private covering(filters: readonly PathFilter[], endpoint: Endpoint): Step[] {
    return filters.flatMap(({ step, covers }) => {
      const answer =
        areTogether(this.annotations.inspector, step.place.path, endpoint.declaredAt.path) && covers(endpoint.path);
      const isConditional = step.isConditional || answer === undefined;
      return answer === false ? [] : settle(this.annotations.inspector, { ...step, isConditional }, endpoint);
    });
  }

  private servletFilter(type: ClassObject): PathFilter[] {
    const method = methodOf(type, "doFilterInternal") ?? methodOf(type, "doFilter");
    if (!method || !inheritsFrom(type, JAVA_WEB.filter.api)) return [];
    const marks = only(this.annotations.on(type), JAVA_WEB.filterMark);
    const patterns = [
      ...marks.filter(({ name }) => name === "WebFilter").flatMap(pathsIn),
      ...this.descriptor.patternsOf(type),
    ];
    // Otherwise it is put on paths by a bean that is not read.
    const isConditional = marks.length + patterns.length === 0 || methodOf(type, "shouldNotFilter") !== undefined;
    const step = filterStep(
      { ...mentionOf(type), isConditional },
      method,
      instanceOf(this.annotations.inspector, type),
    );
    return [
      {
        step,
        covers: (path) =>
          patterns.length === 0 || anyOf(patterns.map((pattern) => matchesServletPattern(pattern, path))),
      },
    ];
  }

  private findInterceptors(): PathFilter[] {
    const { inspector } = this.annotations;
    const recorder = new Recorder(inspector, { notes: () => false, hear() {} });
    for (const configuring of functionsCalling(inspector, /^addInterceptor$/, importing(/\.InterceptorRegistry$/))) {
      recorder.runWithGiven(configuring);
    }
    const registrations = recorder.calls.filter(({ name }) => name === "addInterceptor");
    return registrations.flatMap((registration): PathFilter[] => {
      const [interceptor] = registration.args;
      const type = interceptor?.objects[0];
      const method = type && methodOf(type, "preHandle");
      const patterns = (name: string) =>
        recorder.calls
          .filter((call) => call.name === name && recorder.chainOf(call).includes(registration))
          .flatMap(({ args }) => args.flatMap(itemsOf).map(constantText));
      const [included, excluded] = [patterns("addPathPatterns"), patterns("excludePathPatterns")];
      const matches = (globs: typeof included, path: string) => anyOf(globs.map((glob) => matchesPath(glob, path)));
      const covers = (path: string) =>
        allOf([included.length === 0 || matches(included, path), not(matches(excluded, path))]);
      if (!method)
        return interceptor?.apis.some(isSprings) || type ? [] : [{ step: statedStep(registration, "unknown"), covers }];
      const name = mentionOf(method.closure?.owner ?? method).name;
      return [{ step: predicateStep({ ...registration, name }, method, interceptor), covers }];
    });
  }
}

function isSprings({ path }: { path: string }): boolean {
  return path.startsWith("org.springframework.");
}
