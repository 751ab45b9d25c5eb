// Rewrites of front matter. Each gives nothing where its author could have meant something else.
import { isDeepStrictEqual } from "node:util";
import { parseDocument, stringify } from "yaml";
import { strictRefusals } from "../file/strictYaml";

const COMMENT = /(^|\s)#/;
const ANCHOR = /(^|[\s[{,])[&*]\w/;
/** A further line that is empty, or could be a key or an item of a list. */
const STRUCTURE_BELOW = /\n[ \t]*(\n|- |[\w-]+:(\s|$))/;
const IN_QUOTES = /^(["'])(.*)\1$/;
const APOSTROPHE = /(?<=\p{L})'(?=\p{L})/gu;

/** A value that is not valid YAML, as one line in double quotes. */
export function quotedValue(written: string): string | undefined {
  if (COMMENT.test(written) || STRUCTURE_BELOW.test(written)) return undefined;
  const line = written.replace(/[ \t]*\n[ \t]*/g, " ");
  const [, quote, inside = ""] = IN_QUOTES.exec(line) ?? [];
  if (!quote) return JSON.stringify(line);
  // With more quotes inside, the outer two may enclose the value or be a part of it.
  const isEnclosed = quote === "'" && !inside.replace(APOSTROPHE, "").includes("'");
  return isEnclosed ? JSON.stringify(inside) : undefined;
}

/** Where tabs and spaces are mixed, the depth of a line depends on the width of a tab. */
export function indentedWithSpaces(entry: string): string | undefined {
  return /^\t* /m.test(entry) ? undefined : entry.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

/** A key and its value in the block style that the reference validator reads. `asText` is taken for the value. */
export function inBlockStyle(entry: string, key: string, asText?: string): string | undefined {
  if (COMMENT.test(entry) || ANCHOR.test(entry)) return undefined;
  const parsed = parseDocument(entry, { logLevel: "silent" });
  if (parsed.errors.length > 0 || parsed.warnings.length > 0) return undefined;
  const block = stringify(asText === undefined ? parsed.toJS() : { [key]: asText }, { lineWidth: 0 }).trimEnd();
  const keepsSpelling = asText !== undefined || isDeepStrictEqual(scalarsAsWritten(block), scalarsAsWritten(entry));
  return keepsSpelling && strictRefusals(block, { start: 0, end: block.length }).length === 0 ? block : undefined;
}

function scalarsAsWritten(yaml: string): unknown {
  return parseDocument(yaml, { schema: "failsafe", logLevel: "silent" }).toJS();
}
