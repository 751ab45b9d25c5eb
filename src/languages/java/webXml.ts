// What a deployment descriptor says of servlets, filters and who may call them.
import { XMLParser } from "fast-xml-parser";

export const WEB_XML = /(^|\/)WEB-INF\/web\.xml$/;
/** Its value is a `Descriptor`, as JSON. */
export const DESCRIPTOR_KEY = "<web.xml>";

export interface Descriptor {
  /** The URL patterns of servlets and filters. */
  mappings: { className: string; patterns: string[] }[];
  /** One without `roles` lets everyone in. */
  constraints: { patterns: string[]; methods: string[]; roles?: string[] }[];
}

export function isDescriptor(text: string): boolean {
  return /^\s*<(\w+:)?web-app\b/m.test(text);
}

export function readDescriptor(text: string): [key: string, json: string][] {
  const options = { isArray: () => true, removeNSPrefix: true, parseTagValue: false, processEntities: false };
  let root: unknown;
  try {
    [root] = elements(new XMLParser(options).parse(text), "web-app");
  } catch {
    return [];
  }
  const mappings = ["servlet", "filter"].flatMap((kind) =>
    elements(root, kind).map((declared) => {
      const [name] = texts(declared, `${kind}-name`);
      const own = elements(root, `${kind}-mapping`).filter((mapping) => texts(mapping, `${kind}-name`)[0] === name);
      const [className = ""] = texts(declared, `${kind}-class`);
      return { className, patterns: own.flatMap((mapping) => texts(mapping, "url-pattern")) };
    }),
  );
  const constraints = elements(root, "security-constraint").flatMap((constraint) => {
    const demands = elements(constraint, "auth-constraint");
    return elements(constraint, "web-resource-collection").map((resources) => ({
      patterns: texts(resources, "url-pattern"),
      methods: texts(resources, "http-method"),
      roles: demands.length > 0 ? demands.flatMap((demand) => texts(demand, "role-name")) : undefined,
    }));
  });
  return [[DESCRIPTOR_KEY, JSON.stringify({ mappings, constraints } satisfies Descriptor)]];
}

function elements(parent: unknown, name: string): unknown[] {
  const held = typeof parent === "object" && parent !== null ? (parent as Record<string, unknown>)[name] : undefined;
  return Array.isArray(held) ? held : [];
}

function texts(parent: unknown, name: string): string[] {
  return elements(parent, name).filter((item) => typeof item === "string");
}
