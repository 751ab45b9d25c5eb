import { kindOfPath } from "../../workspace/fileKinds";
import { isProse } from "./places";
import { FUNCTION_WORDS, isOrdinary, KIND_NOUNS } from "./vocabulary";
import { endsPhrase, isPunctuation, wordsOf } from "./words";

export interface Lookups {
  isRevision(word: string): Promise<boolean>;
  isPlace(word: string): Promise<boolean>;
}

export interface NamedChanges {
  /** As the tools' argument takes it. */
  changes: string;
  /** The request without the words for them. */
  rest: string;
}

const REVISION = String.raw`[\w@][\w./~^@{}-]*(?<!\.)`;
const STATE = "staged|unstaged|uncommitted";
const WORD_END = String.raw`(?![\w/-]|\.\w)(?!\s+(?:${[...KIND_NOUNS].join("|")})\b)`;
const CHANGES = String.raw`(?:(?:local|latest|recent|${STATE})\s+)?(?:changes|diff)${WORD_END}`;
const CHANGES_PHRASE = new RegExp(
  [
    String.raw`^\s*(?:all\s+)?(?:the\s+)?${CHANGES}`,
    String.raw`\b(?:my|our|these|the(?= (?:${STATE}|diff)))\s+${CHANGES}`,
    String.raw`\bwhat (?:I|we)(?:'ve| have)?(?: just)? (?:changed|staged)\b`,
    String.raw`\b(?:the\s+)?(?:${STATE})\s+(?:changes|files|code)\b`,
    String.raw`^\s*(?:${STATE})${WORD_END}`,
  ].join("|"),
  "i",
);
const LAST_COMMIT = /\b(?<since>since\s+)?(?:the|my|our)\s+(?:last|latest)\s+commit\b/i;
const BASE_PHRASE = new RegExp(
  String.raw`\b(?<link>since|against|compared (?:to|with))\s+(?<article>the\s+)?(?:(?:branch|tag|commit)\s+)?\`?(?<revision>${REVISION})\`?(?:\s+(?:branch|tag)\b)?`,
  "gi",
);
const FIRST_WORD = new RegExp(String.raw`^\s*(?<revision>${REVISION})(?=\s|\.?$)`);
const RANGE = new RegExp(String.raw`(?<!\S)(?<base>${REVISION})\.{2,3}(?<head>${REVISION})`);
const ONLY_A_REVISION = /^(?:HEAD(?:[~^]\d*)*|(?:origin|upstream)\/.+|(?=[a-f]*\d)[\da-f]{7,40})$/;
const USUAL_REVISION = /^(?:main|master|develop|trunk|v\d[\w.-]*)$/;

/**
 * The changes that a request asks for, as in "my changes", "staged" or "since main". `isOrder`: the text follows a verb
 * such as "review". A word that git does not know is a revision only where it can be nothing else, and then fails there.
 */
export async function changesIn(text: string, isOrder: boolean, lookups: Lookups): Promise<NamedChanges | undefined> {
  const [phrase] = CHANGES_PHRASE.exec(text) ?? [];
  const rest = phrase ? text.replace(phrase, " ") : text;
  const isAsked = isOrder || phrase !== undefined;
  const named =
    (isAsked ? lastCommitIn(rest) : undefined) ??
    (await rangeIn(rest, isAsked, lookups)) ??
    (await baseIn(rest, { isAsked, hasPhrase: phrase !== undefined }, lookups)) ??
    (isAsked ? await leadingRevision(rest, lookups) : undefined);
  if (named || !phrase) return named;
  return { changes: /\bstaged/i.test(phrase) ? "staged" : "uncommitted", rest };
}

function lastCommitIn(text: string): NamedChanges | undefined {
  const match = LAST_COMMIT.exec(text);
  if (!match) return undefined;
  return { changes: match.groups?.since ? "uncommitted" : "HEAD~1...HEAD", rest: text.replace(match[0], " ") };
}

/** "wait...what" is none. */
async function rangeIn(text: string, isAsked: boolean, lookups: Lookups): Promise<NamedChanges | undefined> {
  const match = RANGE.exec(text);
  if (!match || !isAsked || match[0].includes("/..")) return undefined;
  const { base = "", head = "" } = match.groups ?? {};
  const isRange = looksLikeRevision(base) || looksLikeRevision(head) || (await lookups.isRevision(base));
  return isRange ? { changes: match[0], rest: text.replace(match[0], " ") } : undefined;
}

async function baseIn(
  text: string,
  { isAsked, hasPhrase }: Record<"isAsked" | "hasPhrase", boolean>,
  lookups: Lookups,
): Promise<NamedChanges | undefined> {
  for (const match of text.matchAll(BASE_PHRASE)) {
    const { link = "", article, revision = "" } = match.groups ?? {};
    const after = wordsOf(text.slice(match.index + match[0].length).replace(/^\./, "!"));
    const [next] = after;
    const endsThere = endsPhrase(next) || (await lookups.isPlace(next?.text ?? ""));
    const isLast = after.every(isPunctuation);
    const isFirst = text.slice(0, match.index).trim() === "";
    const isSince = link.toLowerCase() === "since";
    // Nothing but a revision can finish "changes since", while "against" goes on to standards, attacks and files too.
    const isStartingPoint =
      !FUNCTION_WORDS.has(revision.toLowerCase()) && (isLast || (!article && (hasPhrase || isFirst)));
    const isUnknownBranch = isLast && !article && mayBeBranch(revision) && !(await lookups.isPlace(revision));
    const mustBeRevision = (endsThere && looksLikeRevision(revision)) || (isSince ? isStartingPoint : isUnknownBranch);
    if ((isAsked && mustBeRevision) || (endsThere && (await lookups.isRevision(revision)))) {
      // The error is then about "last week", and not about "last".
      const tail = endsThere ? "" : ` ${next?.text}`;
      return { changes: revision + tail, rest: text.replace(match[0] + tail, " ") };
    }
  }
  return undefined;
}

/** "review main" is about a branch, and "review main loop" is not. */
async function leadingRevision(text: string, lookups: Lookups): Promise<NamedChanges | undefined> {
  const match = FIRST_WORD.exec(text);
  const revision = match?.groups?.revision;
  if (!match || !revision) return undefined;
  const rest = text.slice(match[0].length).replace(/^\.$/, "");
  if (rest.trim() !== "" && !ONLY_A_REVISION.test(revision)) return undefined;
  const isRevision = looksLikeRevision(revision)
    ? !(await lookups.isPlace(revision)) || (await lookups.isRevision(revision))
    : !isOrdinary(revision) && !(await lookups.isPlace(revision)) && (await lookups.isRevision(revision));
  return isRevision ? { changes: revision, rest } : undefined;
}

function looksLikeRevision(word: string): boolean {
  return ONLY_A_REVISION.test(word) || USUAL_REVISION.test(word);
}

function mayBeBranch(word: string): boolean {
  return word === word.toLowerCase() && !isOrdinary(word) && !kindOfPath(word) && !isProse(word);
}
