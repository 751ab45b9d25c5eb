// Applies what web.xml says to a Java program's classes and routes.
import { type Descriptor, DESCRIPTOR_KEY } from "../../../languages/java/webXml";
import { JAVA_WEB } from "../../../rules/routing/controllers";
import type { Endpoint, Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { meaningOfRoles } from "../accessRules";
import type { ClassObject } from "../classes";
import { type Answer, matchesMethod, matchesPath } from "../pathPatterns";
import { statedStep } from "../steps";

export class WebDescriptor {
  private readonly descriptor: Descriptor;

  constructor({ world }: Inspector) {
    const json = world.tables.setting.get(DESCRIPTOR_KEY);
    this.descriptor = json ? (JSON.parse(json) as Descriptor) : { mappings: [], constraints: [] };
  }

  /** It hands requests to a filter whose rules are in further XML. */
  get hasUnreadFilter(): boolean {
    return this.descriptor.mappings.some(({ className }) => JAVA_WEB.delegatingFilter.test(className));
  }

  /** Of a servlet or a filter. */
  patternsOf({ class: { definition, file } }: ClassObject): string[] {
    const isOwn = (name: string): boolean =>
      file.module.provides.includes(name) && name.split(".").at(-1) === definition.name;
    return this.descriptor.mappings.flatMap(({ className, patterns }) => (isOwn(className) ? patterns : []));
  }

  /** Only the constraints with the most exact pattern that matches count. */
  constraintsOn({ method, path, declaredAt }: Endpoint): Step[] {
    const matching = this.descriptor.constraints
      .flatMap(({ patterns, ...constraint }) => patterns.map((pattern) => ({ ...constraint, pattern })))
      .filter(({ pattern }) => matchesServletPattern(pattern, path))
      .sort((a, b) => exactnessOf(b.pattern) - exactnessOf(a.pattern));
    const own = matching.filter(
      ({ pattern, methods }) => pattern === matching[0]?.pattern && matchesMethod(methods, method) !== false,
    );
    if (own.length === 0) return [];
    const roles = own.flatMap((constraint) => constraint.roles ?? []).map((name) => (name === "*" ? "**" : name));
    const isConditional = !own.some(({ methods }) => matchesMethod(methods, method));
    const means = own.some((constraint) => !constraint.roles) ? "open" : meaningOfRoles(roles);
    return [statedStep({ name: "security-constraint", place: declaredAt, isConditional }, means)];
  }
}

/** `/notes/*` and `*.do` reach through any number of segments. */
export function matchesServletPattern(pattern: string, path: string): Answer {
  return matchesPath(pattern.replace(/\/\*$/, "/**").replace(/^\*/, "/**/*"), path);
}

function exactnessOf(pattern: string): number {
  return pattern.startsWith("*") ? 0 : pattern.endsWith("*") ? pattern.length : Number.MAX_SAFE_INTEGER;
}
