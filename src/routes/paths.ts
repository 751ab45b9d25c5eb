// The one way in which the map writes a path.
import { HOLE } from "../rules/vocabulary";

/** Stands for a part of a path that only the running program knows. */
export const UNKNOWN_PART = "{?}";

const GROUP = String.raw`\((?:\\.|[^()\\]|\((?:\\.|[^()\\])*\))*\)`;
const BRACES = String.raw`(?:[^{}]|\{[^{}]*\})*`;
/** Some frameworks write one before the name, and some after it. */
const CONVERTER = "(?:int|float|str|string|path|uuid|slug)";
/** Each has the parameter's name as its only group. */
const PARAMETERS = [
  String.raw`(?=\(\?P?<(\w+)>)${GROUP}`,
  String.raw`\{[*$]{0,2}(\w+)${BRACES}\}`,
  String.raw`<(?!${CONVERTER}:)(\w+):(?:${CONVERTER}|\w*[^\w>][^>]*)>`,
  String.raw`<(?:\w+(?:\([^<>]*\))?:)?(\w+)>`,
  String.raw`(?<![\w}]):([A-Za-z_]\w*)(?:${GROUP}|\{${BRACES}\}|<[^<>]*>)?[?*+]?`,
  String.raw`(?<![^/])\*([A-Za-z_]\w*)`,
];
/** Express's `{/:id}`, and `[/{id}]` at the end of a path. */
const OPTIONAL_PART = /\{([/.]?:\w+|\/\*?\w*)\}|\[(\/.*)\]$/g;
const PARAMETER = new RegExp(PARAMETERS.join("|"), "g");

/** Joins the pieces, and writes `:id`, `<int:id>`, `{id:\d+}`, `*id` and `(?P<id>\d+)` as `{id}`. */
export function fullPath(...pieces: readonly string[]): string {
  const segments = pieces.flatMap((piece) => withPlainParameters(piece).split("/")).filter(Boolean);
  return `/${segments.join("/")}`;
}

function withPlainParameters(piece: string): string {
  return piece
    .replace(
      OPTIONAL_PART,
      (_, inBraces = "", inBrackets = "") => `${inBraces}${inBrackets.replace(/[[\]](?![^{]*\})/g, "")}`,
    )
    .replace(PARAMETER, (_, ...groups: unknown[]) => `{${String(groups.find(Boolean))}}`)
    .replace(/^\^|\$$|\{\$\}$/g, "")
    .replace(/\{\*+\}/g, "*")
    .replace(new RegExp(`${HOLE}+`, "g"), UNKNOWN_PART);
}
