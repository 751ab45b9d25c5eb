import { FORMATS } from "../../rules/constraint";
import { type Allowance, allOf, ANYTHING, HARMLESS, nestedIn } from "./allowance";
import { kindsSafeWhenMatching } from "../library/alphabet";

const NUMBER_OR_KEY = /^(int|long|float|double|decimal|bool|datetime|uuid|guid|(min|max|range)\(.*\))$/;
const NAMED_FORMATS = new Map([
  ["slug", FORMATS.slug],
  ["alpha", FORMATS.word],
]);

/** Each finds a parameter's name and its limit, in the notation of some frameworks. */
const NOTATIONS = [
  /<(?<limit>\w+):(?<name>\w+)>/g,
  /\{(?<name>\w+):(?<limit>(?:[^{}]|\{+[\d,]+\}+)+)\}/g,
  /\{(?<name>\w+)<(?<pattern>[^>]+)>/g,
  /:(?<name>\w+)\((?<pattern>[^()]+)\)/g,
  /\(\?P<(?<name>\w+)>(?<pattern>[^()]+)\)/g,
];

/** What a route's own text allows in each of its parameters, as the fields of one object. */
export function allowanceOfRoute(route: string): Allowance {
  const parts = NOTATIONS.flatMap((notation) => [...route.matchAll(notation)]);
  return allOf(
    parts.map(({ groups: { name = "", limit = "", pattern } = {} }) =>
      nestedIn([name], pattern ? matching(pattern) : allowanceOfLimit(limit)),
    ),
  );
}

/** A limit is a regular expression, or a list of words. */
function allowanceOfLimit(limit: string): Allowance {
  const isWords = /^[a-z]+(\([\d,]*\))?(:|\??$)|^regex\(/.test(limit);
  if (!isWords) return matching(limit);
  return allOf(
    limit
      .replace(/\?$/, "")
      .split(":")
      .map((word) => {
        const format = NAMED_FORMATS.get(word) ?? /^regex\((\^.*\$)\)$/.exec(word)?.[1]?.replace(/([[\]{}])\1/g, "$1");
        return NUMBER_OR_KEY.test(word) ? HARMLESS : format ? matching(format) : ANYTHING;
      }),
  );
}

function matching(pattern: string): Allowance {
  return { safeFor: kindsSafeWhenMatching(pattern) };
}
