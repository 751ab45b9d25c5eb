import { AssayError } from "../../core/errors";
import { SCORE_MODES, type ScoreMode } from "../../score/modes";
import { JOBS } from "../../skills/jobs";
import type { Workspace } from "../../workspace/workspace";
import type { RequestedName } from "./names";
import { Places } from "./places";
import { type AtHand, Ranker, type Ranking } from "./ranking";
import { type Clues, readText } from "./readText";
import { FUNCTION_WORDS, KIND_NOUNS } from "./vocabulary";
import { isPunctuation } from "./words";

export interface ChatRequest extends AtHand {
  text: string;
  /** The slash command, without its slash. */
  command?: string;
}

export interface Resolution extends Ranking {
  mode?: ScoreMode;
}

// A text this long after /score is the prompt itself, and any file that it mentions is part of it.
const MIN_INLINE_PROMPT_WORDS = 12;
const RESOLVED_REFERENCE = "#resolved";

/**
 * Decides what a request is about. A name beats an attachment, which beats the selection, which beats the open file.
 * A name that leads nowhere is an error, and nothing is ever taken in its place.
 */
export async function resolveRequest(
  request: ChatRequest,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<Resolution> {
  const { command, attached = [] } = request;
  const job = JOBS.find((name) => name === command);
  const mode = job === "score" ? SCORE_MODES.find((name) => name === request.text.trim().split(/\s/)[0]) : undefined;
  const text = request.text.trim().slice(mode?.length).trim();
  const unresolved = attached.reduce(
    (rest, { words }) => (words ? rest.replace(words, RESOLVED_REFERENCE) : rest),
    text,
  );
  const places = await Places.of(workspace, signal);
  const clues = await readText(unresolved, command, { workspace, places, signal });

  if (job === "score" && attached.length === 0 && isInlinePrompt(clues)) {
    const notices = ["Scoring these words as the prompt. To score a file, put its path first."];
    return { subjects: [{ subject: { text }, by: "pasted" }], context: [], imagePaths: [], mode, notices };
  }
  const missing = clues.names.filter(({ matches }) => matches.length === 0);
  const fatal = missing.find(({ isInPassing }) => job || !isInPassing);
  if (fatal) throw await whyMissing(fatal, places);
  const ranking = new Ranker(request, clues, places, job).rank();
  if (missing[0]) ranking.notices.push((await whyMissing(missing[0], places)).withHint);
  return { ...ranking, mode };
}

async function whyMissing({ words, form }: RequestedName, places: Places): Promise<AssayError> {
  if (form !== "description") return places.whyMissing(words);
  return new AssayError(
    "INVALID_ARGS",
    `The workspace has no ${words}.`,
    places.hintFor(words.split(" ").at(-2) ?? ""),
  );
}

/** A long text is a remark when it starts with what to score. "The deploy skill must..." starts a sentence instead. */
function isInlinePrompt({ words, names, pointers }: Clues): boolean {
  const own = words.slice(1).filter((word) => !isPunctuation(word));
  if (own.length < MIN_INLINE_PROMPT_WORDS || own.some(({ mark }) => mark === "file")) return false;
  const startsInLowerCase = /^\p{Ll}/u.test(own[0]?.text ?? "");
  // As in "please look at the file PATH".
  const isLedUpTo = (at: number) =>
    startsInLowerCase && words.slice(1, at).every(({ lower }) => FUNCTION_WORDS.has(lower) || KIND_NOUNS.has(lower));
  const startsWithName = names.some(({ at, form, matches }) => {
    if (form === "path") return at === 1 || isLedUpTo(at);
    return at === 1 && startsInLowerCase && (form === "description" || matches.length > 0);
  });
  return !startsWithName && !(startsInLowerCase && pointers.some(({ at }) => at === 1));
}
