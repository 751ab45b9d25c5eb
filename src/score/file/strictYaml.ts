import { isMap, isScalar, parseDocument, visit } from "yaml";
import type { Span } from "../../core/document";
import { blank, matchesIn } from "./spans";

export interface YamlRefusal {
  offset: number;
  what: string;
}

/** What StrictYAML, the parser of the reference validator, refuses in valid YAML. */
export function strictRefusals(text: string, { start, end }: Span): YamlRefusal[] {
  const source = text.slice(start, end);
  const refusals: YamlRefusal[] = [];
  const refuse = (offset: number, what: string) => refusals.push({ offset: start + offset, what });
  const columnOf = (offset = 0) => offset - source.lastIndexOf("\n", offset);
  const quoted: Span[] = [];

  visit(parseDocument(source, { schema: "failsafe", logLevel: "error" }), {
    Node(_key, node) {
      const [from = 0, to = 0] = node.range ?? [];
      if (node.anchor || node.tag) refuse(from, "an anchor or a tag");
      if ("flow" in node && node.flow) refuse(from, "brackets or braces");
      if (isScalar(node) && node.type !== "PLAIN") quoted.push({ start: from, end: to });
      if (!isMap(node)) return;
      const nested = node.items.flatMap(({ value }) => (isMap(value) && !value.flow ? (value.range?.[0] ?? []) : []));
      const uneven = nested.find((offset) => columnOf(offset) !== columnOf(nested[0]));
      if (uneven) refuse(uneven, "another depth of indentation than the keys before it");
    },
  });
  const unquoted = blank(source, quoted);
  for (const tab of matchesIn(blank(unquoted, matchesIn(unquoted, /(?<!\S)#.*/g)), /\t+/g)) refuse(tab.start, "a tab");
  for (const control of matchesIn(source, /[^\P{Cc}\t\n\x85]+/gu)) refuse(control.start, "a control character");
  return refusals;
}
