// Values that are told apart by their place in a list.
import type { Span } from "../document";
import { readQuoted } from "./literals";
import type { WrittenName } from "./names";
import { anchored, anyOf, isAt } from "./patterns";

const raw = String.raw;
const STRING = anyOf(raw`"[^"\n]{0,200}"`, raw`'[^'\n]{0,200}'`, raw`\`[^\`\n]{0,200}\``);
const IN_BRACKETS = anyOf(raw`\((?:[^()\n]|\([^()\n]{0,60}\)){0,100}\)`, raw`\[[^[\]\n]{0,100}\]`);
const NAME_CHARACTER = raw`[\w.$@>:?!\\-]`;
const WHOLE_NAME = `(?:new )?${NAME_CHARACTER}{1,60}(?!${NAME_CHARACTER})`;
/** No two alternatives match the same text, so a list that leads nowhere is given up at once. */
const OPERATOR = anyOf(raw`\+`, raw`\|\|`, " (?=[+|.?])", "(?<=[+|.?]) (?![+|.?])");

/** An argument or an element that is passed over, with its comma. */
export const LIST_ITEM = raw`\s{0,80}${anyOf(STRING, IN_BRACKETS, WHOLE_NAME, OPERATOR)}{1,12},`;

const GAP = raw`[ \t]{0,80}`;
const TARGET = raw`[\w.$@>-]{1,60}`;
const COMMA = `${GAP},${GAP}`;
/** After a bracket or a comma, a line such as `token, name="…"` holds the arguments of a call. */
const NEW_LINE = raw`(?<![(,]\s{0,80})\n`;
const START_OF_STATEMENT = raw`(?:^|;|${NEW_LINE})${GAP}(?:(?:const|let|var|list) ?)?[[(]?${GAP}`;
const OWNER = raw`(?:\$\w{1,40}->|[$@]{1,2})?`;
const EARLIER_TARGETS = anchored(`(?<=${START_OF_STATEMENT}(?<targets>(?:${TARGET}${COMMA}){0,9})${OWNER})`);
const LATER_TARGETS = anchored(
  raw`(?<targets>(?:${COMMA}${TARGET}){0,9})(?: string|${GAP}[\])])?${GAP}:?=(?![=~>])${GAP}(?:\[|(?:array)?\()?`,
);
const NEXT_ITEM = anchored(LIST_ITEM);
const SPACE = /\s{0,80}/y;

/** The string that a name is given in `user, password = "…", "…"`. */
export function valueInTuple(text: string, name: WrittenName): Span | undefined {
  const later = countTargets(LATER_TARGETS, text, name.end);
  if (later === undefined) return undefined;
  const earlier = countTargets(EARLIER_TARGETS, text, name.start);
  if (earlier === undefined || earlier + later === 0) return undefined;
  let position = LATER_TARGETS.lastIndex;
  for (let passed = 0; passed < earlier; passed++) {
    if (!isAt(NEXT_ITEM, text, position)) return undefined;
    position = NEXT_ITEM.lastIndex;
  }
  return isAt(SPACE, text, position) ? readQuoted(text, SPACE.lastIndex) : undefined;
}

function countTargets(pattern: RegExp, text: string, position: number): number | undefined {
  pattern.lastIndex = position;
  const targets = pattern.exec(text)?.groups?.targets;
  return targets === undefined ? undefined : targets.split(",").length - 1;
}
