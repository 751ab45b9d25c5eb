import { JOB_VERBS, partsOf } from "./vocabulary";
import { endsClause, endsPhrase, followsPointer, type Word } from "./words";

/** A noun phrase, such as "the upload handler". */
export interface Phrase {
  /** The index of its first word, which may be its determiner. */
  at: number;
  determiner?: string;
  /** In lower case, without the determiner. */
  nouns: string[];
  /**
   * `object` follows a verb such as "scan", `instruction` a later one ("and check the types"), `topic` stands where a
   * subject can, and `aside` anywhere else.
   */
  role: "object" | "instruction" | "topic" | "aside";
  /** Its clause is about "this" already. */
  followsPointer: boolean;
  /** It is a part of something that the request names, as in "the upload handler in src/server.js". */
  isInsideName: boolean;
}

const DETERMINERS = new Set(["the", "my", "our", "this", "these", "all"]);
const BEFORE_A_BARE_TOPIC = new Set(["in", "inside", "within", "under", "across", "of", "is", "are", "and", "explain"]);
const BEFORE_A_TOPIC = new Set([...BEFORE_A_BARE_TOPIC, "at", "over", "through", "does", "do", "all", ",", "!"]);

/** `isName` tells the words that are accounted for already. */
export function phrasesIn(words: readonly Word[], isName: (at: number) => boolean): Phrase[] {
  return words.flatMap((word, at): Phrase[] => {
    const previous = words[at - 1]?.lower ?? "";
    const determiner = DETERMINERS.has(word.lower) ? word.lower : undefined;
    const isObject = JOB_VERBS.has(previous) || (at === 0 && determiner !== undefined);
    const isTopic = (determiner ? BEFORE_A_TOPIC : BEFORE_A_BARE_TOPIC).has(previous);
    if (!determiner && !isObject && !isTopic) return [];

    const isAllThe = determiner === "all" && words[at + 1]?.lower === "the";
    const first = at + (isAllThe ? 2 : determiner ? 1 : 0);
    let end = first;
    while (!endsPhrase(words[end]) && !isName(end)) end += 1;
    const nouns = words.slice(first, end).flatMap(({ text }) => partsOf(text));
    const isLoneAll = determiner === "all" && !DETERMINERS.has(words[first]?.lower ?? "");
    if (nouns.length === 0 && !isLoneAll) return [];
    const isInsideName = isName(end) || (["in", "of"].includes(words[end]?.lower ?? "") && isName(end + 1));
    const beforeVerb = words[at - 2];
    const afterVerb = beforeVerb && endsClause(beforeVerb) ? "instruction" : "object";
    const role = isObject ? afterVerb : isTopic ? "topic" : "aside";
    return [{ at, determiner, nouns, role, followsPointer: followsPointer(words, at), isInsideName }];
  });
}
