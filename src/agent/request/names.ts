import { kindOfPath } from "../../workspace/fileKinds";
import type { LineRange } from "../../workspace/target";
import { isImage, isProse, type RequestedPlace, type Places } from "./places";
import { FUNCTION_WORDS, isOrdinary, JOB_VERBS, KIND_NOUNS, PROJECT_NOUNS, singular, VERBS } from "./vocabulary";
import { endsPhrase, followsPointer, isPunctuation, type Word } from "./words";

/** Words of a request that stand for a file or folder. */
export interface RequestedName {
  /** The index of its first word. */
  at: number;
  words: string;
  /** `path` is spelled like one, `word` is a bare word, `description` is a phrase such as "the deploy skill". */
  form: "path" | "word" | "description";
  /** None, when it does not exist. */
  matches: RequestedPlace[];
  lines?: LineRange;
  /** It may be mere talk, as in "what belongs in tsconfig.json?". */
  isInPassing?: boolean;
}

const LIBRARY = /^(node|next|nuxt|vue|react|express|nest|angular|ember|backbone|three|d3|chart|moment|alpine)\.js$/i;
const MEMBER_ACCESS =
  /^(req|res|request|response|this|self|ctx|process|import\.meta)\.(?!jsx?$|tsx?$|py$|md$)|^[ap]\.m$/;
const CODE_PUNCTUATION = /[={}<>]|\)$/;
const RELATIVE_PATH = /^(\.\/|\.\\)|\w[/\\]$/;
const OUTSIDE_PATH = /^([/\\~]|\.\.|\w:)/;
// In such a script, a whole sentence is one word.
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const BEFORE_THE_LIST = new Set(["please", "only", "just", "in", "to", "of", "under"]);
const AFTER_A_NAME = new Set(["and", "for", "with", "against", "since", "please", "only", "again", "now", "too"]);

/** The paths in a request, and the bare words that follow its verb, as in "scan src and tools". */
export async function namesIn(words: readonly Word[], places: Places): Promise<RequestedName[]> {
  const paths: RequestedName[] = [];
  for (const at of words.keys()) {
    const name = await pathAt(at, words, places);
    if (name) paths.push(name);
  }
  const bare = JOB_VERBS.has(words[0]?.lower ?? "") ? await listAfterVerb(words, paths, places) : [];
  return [...paths, ...bare];
}

async function pathAt(at: number, words: readonly Word[], places: Places): Promise<RequestedName | undefined> {
  const word = words[at];
  if (!word || word.mark === "other") return undefined;
  const { text, mark, lines } = word;
  const isSpelledLikePath = /[./\\]/.test(text) && /[\p{L}\d]/u.test(text);
  if (!mark && !isSpelledLikePath && !kindOfPath(text)) return undefined;
  const name = { at, words: text, form: "path", lines } as const;
  const previous = words[at - 1]?.lower ?? "";
  // "a package.json" is any such file, and "/api" is a route.
  if (!mark && (previous === "a" || previous === "an")) return undefined;
  const isRoute = !mark && text.startsWith("/") && !hasKnownExtension(text);
  const matches = isRoute ? [(await places.at(text)) ?? []].flat() : await places.named(text);
  if (matches.length > 0) return { ...name, matches };

  const [firstSegment = "", ...otherSegments] = text.split(/[/\\]/);
  const isInside = !OUTSIDE_PATH.test(text);
  const startsInFolder = isInside && otherSegments.length > 0 && (await places.named(firstSegment)).length > 0;
  if (!mark && !startsInFolder && !RELATIVE_PATH.test(text) && !looksLikeFile(text)) return undefined;
  const isInFirstSentence = !words.slice(0, at).some((earlier) => earlier.text === "!");
  const isObject = at === 1 && (JOB_VERBS.has(previous) || previous === "explain");
  const isSurelyMeant = Boolean(mark) || isObject || (isInside && otherSegments.length > 0 && isInFirstSentence);
  // In "does this read config.yml?", the file is the program's.
  if (!isSurelyMeant && followsPointer(words, at)) return undefined;
  return { ...name, matches, isInPassing: !isSurelyMeant };
}

async function listAfterVerb(
  words: readonly Word[],
  paths: readonly RequestedName[],
  places: Places,
): Promise<RequestedName[]> {
  const isPath = (at: number) => words[at]?.mark !== undefined || paths.some((path) => path.at === at);
  const start = words.findIndex(({ lower }, at) => at > 0 && !BEFORE_THE_LIST.has(lower));
  const names: RequestedName[] = [];
  for (const [at, word] of words.entries()) {
    const isSeparator = at > start && (word.lower === "and" || word.text === ",");
    if (start < 0 || at < start || isSeparator || isPath(at)) continue;
    if (isPunctuation(word) || FUNCTION_WORDS.has(word.lower)) break;
    const isAlone = isPath(at + 1) || standsAlone(word, words[at + 1]);
    const isLast = words.slice(at + 1).every(isPunctuation);
    const matches = await bareMatches(word.text, { isAlone, isLast }, places);
    // Further on, an unknown word is more often a topic than a name: "src/pool.js fairness".
    const isListed = (at === 1 && at === start) || words[at - 1]?.lower === "and";
    const isMissing = matches.length === 0 && isAlone && !isOrdinary(word.text) && !UNSPACED_SCRIPT.test(word.text);
    if (matches.length > 0) names.push({ at, words: word.text, form: "word", matches });
    else if (isMissing && (isListed || /[/\\]/.test(word.text) || places.nearest(word.text))) {
      names.push({ at, words: word.text, form: "word", matches, isInPassing: true });
    } else break;
  }
  return names;
}

/** An ordinary word names only a folder: one at the top, or one of a kind, such as "routes". */
async function bareMatches(
  text: string,
  { isAlone, isLast }: Record<"isAlone" | "isLast", boolean>,
  places: Places,
): Promise<RequestedPlace[]> {
  const exact = [(await places.at(text)) ?? []].flat();
  if (!isOrdinary(text)) return isAlone ? places.named(text) : exact;
  const lower = text.toLowerCase();
  // "test" is a folder in "scan test", and a verb in "scan test for XSS".
  if (!isAlone || (VERBS.has(lower) && !isLast)) return [];
  const isKind = KIND_NOUNS.has(singular(lower)) && !PROJECT_NOUNS.has(lower);
  return (isKind ? await places.named(text) : exact).filter(({ isFolder }) => isFolder);
}

function standsAlone(word: Word, next: Word | undefined): boolean {
  if (!next || isPunctuation(next) || AFTER_A_NAME.has(next.lower)) return true;
  return endsPhrase(next) && (/[/\\]/.test(word.text) || !FUNCTION_WORDS.has(next.lower));
}

function looksLikeFile(text: string): boolean {
  return hasKnownExtension(text) && ![LIBRARY, MEMBER_ACCESS, CODE_PUNCTUATION].some((other) => other.test(text));
}

function hasKnownExtension(text: string): boolean {
  return text.includes(".") && (kindOfPath(text) !== undefined || isProse(text) || isImage(text));
}
