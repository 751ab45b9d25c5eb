// Secrets that are known by the name that they are given to.
import type { Span } from "../document";
import { type Form, FORMS, REVERSED_FORMS } from "./forms";
import { valueInTuple } from "./lists";
import { isNumber, isReference, looksKeyLike, looksRandom, mixesLettersAndDigits } from "./looks";
import { valueOf } from "./namedValues";
import { hintsAtSecret, inSnakeCase, type WrittenName, namesPassword, namesToken, STEM, tellsOfSecret } from "./names";
import { spanOfValue } from "./patterns";
import { passwordAt, type Secret, type SearchedText } from "./secret";

const MIN_LENGTH = 3;
/** A longer value of a telling name is masked unseen, so that no text is read over and over. */
const MAX_INSPECTED_LENGTH = 300;
const MAX_NAME_LENGTH = 80;

const NAME_IN_CODE = new RegExp(String.raw`${STEM}(?:-?\w){0,40}`, "gi");
const DOTTED_NAME = new RegExp(String.raw`${STEM}(?:[.-]?\w){0,40}`, "gi");
const NAME_CHARACTER = /[\w.-]/;

export function namedSecrets(source: SearchedText): Secret[] {
  const { text, syntax } = source;
  const names = syntax === "code" ? NAME_IN_CODE : DOTTED_NAME;
  names.lastIndex = 0;
  const secrets: Secret[] = [];
  let endOfLongValue = 0;
  let lastInTuple: Span = { start: 0, end: 0 };
  for (let match; (match = names.exec(text));) {
    const name = nameAround(text, match.index, names.lastIndex);
    const isTelling = tellsOfSecret(name.inSnakeCase);
    if (!isTelling && !hintsAtSecret(name.inSnakeCase)) continue;
    if (isTelling) secrets.push(...secretsBefore(text, name));
    // The search goes on with the tuple's next name, and so comes to this value, which it must not read over and over.
    const isInsideLast = lastInTuple.start <= name.start && name.start < lastInTuple.end;
    const inTuple = isInsideLast ? undefined : valueInTuple(text, name);
    if (inTuple) {
      lastInTuple = inTuple;
      const isFound = isSecret(text.slice(inTuple.start, inTuple.end), name, !isTelling, false);
      if (isFound) secrets.push(passwordAt(inTuple, { name: name.written, isGuess: !isTelling }));
      continue;
    }
    for (const form of FORMS) {
      const isGuess = !isTelling || form.isLoose === true;
      if (isGuess && name.start < endOfLongValue) continue;
      const value = valueOf(source, name, form);
      if (!value) continue;
      const isDoubtful = value.isDoubtful || isLexerToken(name, form);
      const isFound = isSecret(text.slice(value.start, value.end), name, isGuess, isDoubtful);
      if (isFound) secrets.push(passwordAt(value, { name: name.written, isGuess, isCompared: form.isComparison }));
      // A telling name may still follow one that only hints, as in `key = env.SECRET || "…"`.
      if (isFound && !isGuess) names.lastIndex = value.end;
      else if (value.end - value.start > MAX_INSPECTED_LENGTH) endOfLongValue = value.end;
      break;
    }
  }
  return secrets;
}

function nameAround(text: string, stem: number, end: number): WrittenName {
  let start = stem;
  while (start > end - MAX_NAME_LENGTH && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  const written = text.slice(start, end);
  return { start, end, written, inSnakeCase: inSnakeCase(written) };
}

/** A token that is compared with a word is mostly a lexer's. */
function isLexerToken(name: WrittenName, { isComparison }: Form): boolean {
  return isComparison === true && namesToken(name.inSnakeCase);
}

function secretsBefore(text: string, name: WrittenName): Secret[] {
  return REVERSED_FORMS.flatMap((form) => {
    const { link, isComparison } = form;
    link.lastIndex = name.start;
    const match = link.exec(text);
    if (!match || !isSecret(match.groups?.value ?? "", name, false, isLexerToken(name, form))) return [];
    return passwordAt(spanOfValue(match), { name: name.written, isCompared: isComparison });
  });
}

const PATH_OR_ADDRESS = /^(?:\.{0,2}\/[a-z]+\/|\w+:\/\/)/;
const OTHER_SETTING = /^[a-z_]+=\w/;

function isSecret(value: string, name: WrittenName, isGuess: boolean, isDoubtful: boolean): boolean {
  if (value.length < MIN_LENGTH) return false;
  if (value.length > MAX_INSPECTED_LENGTH) return !isGuess || looksRandom(value);
  if (isReference(value)) return false;
  if (isGuess) return looksKeyLike(value) && !PATH_OR_ADDRESS.test(value);
  if (!isDoubtful) return true;
  if (OTHER_SETTING.test(value)) return false;
  return isNumber(value) ? namesPassword(name.inSnakeCase) : mixesLettersAndDigits(value) || looksRandom(value);
}
