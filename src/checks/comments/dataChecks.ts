// Formats that are read as data before and after, or line by line.
import { isDeepStrictEqual } from "node:util";
import { parse as parseToml } from "smol-toml";
import { parseAllDocuments } from "yaml";
import { beginsOwnLine } from "../../findings/joinedLines";
import { allOf, type InsertionCheck, sameIf } from "../../languages/insertion";

const DOCKER_DIRECTIVE = /^\s*#\s*(?:syntax|escape|check)\s*=/i;
const OTHER_DOCKER_ESCAPE = /^\s*#\s*escape\s*=\s*`/im;
const TWO_HEREDOCS = /<<.*<</;

export const yaml = sameData((text) =>
  parseAllDocuments(text, { logLevel: "silent" }).map((document) => {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS({ mapAsMap: true }) as unknown;
  }),
);

export const toml = sameData((text) => parseToml(text, { integersAsBigInt: "asNeeded" }));

/** For a language with no parser here, whose strings, comments and continuations are all known. */
export const betweenLines: InsertionCheck = ({ before, start }) => sameIf(beginsOwnLine(before, start));

/** An indented line may go on with the value above it. */
export const ini = allOf(betweenLines, ({ before, start }) => {
  const line = before.lineText(before.lineAt(start));
  return sameIf(!/^\s/.test(line) || /^\s+[\w.-]+(?:\s*=|\s.*;)/.test(line));
});

/** Directives count only above every other comment. */
export const dockerfile = allOf(betweenLines, ({ before, start }) => {
  if (OTHER_DOCKER_ESCAPE.test(before.text) || TWO_HEREDOCS.test(before.text)) return "unreadable";
  return sameIf(!DOCKER_DIRECTIVE.test(before.lineText(before.lineAt(start))));
});

/** `read` throws for a text with errors. */
function sameData(read: (text: string) => unknown): InsertionCheck {
  const dataOf = (text: string) => {
    try {
      return { data: read(text) };
    } catch {
      return undefined;
    }
  };
  return ({ before, after }) => {
    const original = dataOf(before.text);
    return original ? sameIf(isDeepStrictEqual(original, dataOf(after.text))) : "unreadable";
  };
}
