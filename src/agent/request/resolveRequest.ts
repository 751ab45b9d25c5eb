import { posix } from "node:path";
import { AssayError } from "../../core/errors";
import { listAtMost } from "../../core/text";
import { SCORE_MODES, type ScoreMode } from "../../score/modes";
import { type Job, JOBS } from "../../skills/jobs";
import type { Workspace } from "../../workspace/workspace";
import type { Pointer } from "./descriptions";
import { distinct, isFromEditor, isSameFile, labelOf, type Mention } from "./mention";
import type { Name } from "./names";
import { isImage, isProse, type Place, Places } from "./places";
import { type Clues, readText } from "./readText";
import { endsClause, isPunctuation } from "./words";

export interface ChatRequest {
  text: string;
  /** The slash command, without its slash. */
  command?: string;
  /** One with `words` stands in the text, as `#file:NAME` does, and so counts as a name. */
  attached?: readonly Mention[];
  hasAttachedImages?: boolean;
  /** The open file, with its selected lines. */
  editor?: Mention;
}

export interface Resolution {
  /** What the request is about. */
  subjects: Mention[];
  /** What was outranked, and can still help to answer a question. */
  context: Mention[];
  imagePaths: string[];
  mode?: ScoreMode;
  /** What the user should know about this reading. */
  notices: string[];
}

const MAX_MATCHES = 3;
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
  const resolution = new Resolver(request, clues, places, job).resolve();
  if (missing[0]) resolution.notices.push((await whyMissing(missing[0], places)).withHint);
  if (job && resolution.subjects.length === 0 && (job === "score" || !hasImages(request, resolution))) {
    const hint = "Open a file, attach one with #, or type its path.";
    throw new AssayError("INVALID_ARGS", `There is nothing to ${job}.`, hint);
  }
  return { ...resolution, mode };
}

async function whyMissing({ words, form }: Name, places: Places): Promise<AssayError> {
  if (form !== "description") return places.whyMissing(words);
  return new AssayError(
    "INVALID_ARGS",
    `The workspace has no ${words}.`,
    places.hintFor(words.split(" ").at(-2) ?? ""),
  );
}

function hasImages({ hasAttachedImages }: ChatRequest, { imagePaths }: Pick<Resolution, "imagePaths">): boolean {
  return Boolean(hasAttachedImages) || imagePaths.length > 0;
}

/** A long text is a remark when it starts with what to score. "The deploy skill must..." starts a sentence instead. */
function isInlinePrompt({ words, names, pointers }: Clues): boolean {
  const own = words.slice(1).filter((word) => !isPunctuation(word));
  if (own.length < MIN_INLINE_PROMPT_WORDS || own.some(({ mark }) => mark === "file")) return false;
  const startsInLowerCase = /^\p{Ll}/u.test(own[0]?.text ?? "");
  const startsWithName = names.some(
    ({ at, form, matches }) =>
      at === 1 && (form === "path" || (startsInLowerCase && !(form === "word" && matches.length === 0))),
  );
  return !startsWithName && !(startsInLowerCase && pointers.some(({ at }) => at === 1));
}

class Resolver {
  private readonly notices: string[] = [];
  private readonly attachments: Mention[];
  private readonly inEditor: Mention[];

  constructor(
    private readonly request: ChatRequest,
    private readonly clues: Clues,
    private readonly places: Places,
    /** Absent in a conversation. */
    private readonly job?: Job,
  ) {
    const { attached = [], editor } = request;
    this.attachments = attached.filter(({ words }) => !words);
    this.inEditor = editor ? [{ ...editor, by: editor.subject.lines ? "selected" : "open" }] : [];
  }

  resolve(): Omit<Resolution, "mode"> {
    const { attachments, inEditor, clues, notices } = this;
    const isNamedImage = ({ subject, by }: Mention) => by === "named" && isImage(labelOf(subject));
    const named = this.named();
    const imagePaths = named.filter(isNamedImage).map(({ subject }) => labelOf(subject));
    const files = this.withPointers(named.filter((mention) => !isNamedImage(mention)));
    const isAboutImages = this.job !== "score" && hasImages(this.request, { imagePaths });
    const ranked = [this.narrowed(files), attachments, isAboutImages ? [] : inEditor];
    const subjects = distinct(ranked.find(({ length }) => length > 0) ?? []);

    const outranked = [...attachments, ...(clues.pointsAtEditor ? inEditor : [])];
    const context = outranked.filter((mention) => !subjects.some((subject) => isSameFile(subject, mention)));
    if (this.job) this.explainChoice(subjects, context, files.length > 0);
    return { subjects, context, imagePaths, notices };
  }

  private named(): Mention[] {
    const { names, pasted, words } = this.clues;
    const resolved = this.request.attached?.filter((mention) => mention.words) ?? [];
    const isAside = ({ form, isInPassing, matches }: Name) =>
      form === "description" && isInPassing && matches.length > 0;
    const hasBetterClue = this.request.attached?.length || pasted.length > 0 || !names.every(isAside);
    // A command cannot hold code against a document, and must not grade the document in its place.
    const isYardstick = ({ at, matches }: Name) =>
      this.job && words[at - 1]?.lower === "against" && matches.every(({ path }) => isProse(path));
    // One is enough to show that nothing else is meant. A pasted stack trace would bring dozens.
    const [, ...furtherMissing] = names.filter(({ matches }) => matches.length === 0);
    const found = names
      .filter((name) => !(hasBetterClue && isAside(name)) && !isYardstick(name) && !furtherMissing.includes(name))
      .flatMap((name) => this.mentionsOf(name));
    const all = [...resolved.map((mention): Mention => ({ ...mention, by: "named" })), ...pasted, ...found];
    // In "the upload handler in src", the folder only says where to look.
    const holdsAnother = ({ subject }: Mention) =>
      all.some((other) => labelOf(other.subject).startsWith(`${labelOf(subject)}/`));
    return all.filter((mention) => mention.by !== "described" || !holdsAnother(mention));
  }

  private mentionsOf({ words, form, matches, lines }: Name): Mention[] {
    if (matches.length === 0) return [{ subject: { path: words, isFolder: false }, by: "missing", words }];
    const isAtHand = ({ path }: Place) =>
      [...this.attachments, ...this.inEditor].some(({ subject }) => labelOf(subject) === path);
    const meant = matches.some(isAtHand) ? matches.filter(isAtHand) : matches;
    if (meant.length > MAX_MATCHES && words !== ".") {
      const paths = listAtMost(
        5,
        meant.map(({ path }) => path),
      );
      throw new AssayError("INVALID_ARGS", `"${words}" fits several paths: ${paths}.`, "Type the one that you mean.");
    }
    const by = form === "description" ? "described" : "named";
    return meant.map((place) => ({ subject: { ...place, ...(lines && { lines }) }, by, words }));
  }

  /** Beside a name, "this file" is that same file, unless the two are listed: "this file and src/a.js". */
  private withPointers(named: Mention[]): Mention[] {
    const { pointers, changes, names, words } = this.clues;
    const isListed = ({ at }: { at: number }) =>
      words[at - 1]?.lower === "and" || names.some((name) => words.slice(at, name.at).some(endsClause));
    const narrow = pointers.filter(({ pointer }) => pointer !== "project");
    if (named.length > 0) {
      return [...named, ...narrow.filter(isListed).flatMap(({ pointer }) => this.pointedAt(pointer))];
    }
    const [first] = narrow.length > 0 || changes ? narrow : pointers;
    return first ? this.pointedAt(first.pointer) : [];
  }

  private pointedAt(pointer: Pointer): Mention[] {
    if (pointer === "project") return this.places.roots.map((subject) => ({ subject, by: "named" }));
    const isFolder = ({ subject }: Mention) => "path" in subject && subject.isFolder;
    const fits = {
      selection: ({ subject }: Mention) => subject.lines !== undefined,
      file: (mention: Mention) => !isFolder(mention),
      openFile: () => false,
      folder: isFolder,
    }[pointer];
    const attached = this.attachments.filter(fits);
    const found = attached.length > 0 ? attached : this.inEditor;
    if (pointer === "folder")
      return found.flatMap((mention) => (isFolder(mention) ? [mention] : folderAround(mention)));
    if (pointer !== "selection") return found.map(wholeFile);
    if (found.some(fits)) return found;
    throw new AssayError("INVALID_ARGS", "Nothing is selected.", "Select some lines in the editor, or name a file.");
  }

  private narrowed(mentions: Mention[]): Mention[] {
    const { changes } = this.clues;
    if (!changes || (this.job === "score" && mentions.length > 0)) return mentions;
    if (this.job === "score") {
      throw new AssayError("INVALID_ARGS", "A score reads whole files, not changes.", "Name a file or a folder.");
    }
    if (mentions.length === 0) return [{ by: "named", subject: { path: ".", isFolder: true, changes } }];
    return mentions.map(({ subject, ...how }) => {
      return {
        ...how,
        subject: "path" in subject ? { path: subject.path, isFolder: subject.isFolder, changes } : subject,
      };
    });
  }

  private explainChoice(subjects: Mention[], context: Mention[], isNamed: boolean): void {
    const leftOut = context.filter((mention) => !isFromEditor(mention)).map(({ subject }) => labelOf(subject));
    if (leftOut.length > 0) this.notices.push(`What you named is read in place of the attached ${leftOut.join(", ")}.`);
    const [first] = subjects;
    if (!first || !isFromEditor(first) || isNamed || this.clues.words.length <= 1) return;
    const taken = first.by === "selected" ? "the selection in" : "the open file,";
    this.notices.push(`Your words name nothing else to ${this.job}, so this is ${taken} ${labelOf(first.subject)}.`);
  }
}

function wholeFile(mention: Mention): Mention {
  const { lines, ...subject } = mention.subject;
  return { ...mention, subject, by: isFromEditor(mention) ? "open" : mention.by };
}

function folderAround({ subject }: Mention): Mention[] {
  if ("path" in subject) return [{ subject: { path: posix.dirname(subject.path), isFolder: true }, by: "named" }];
  throw new AssayError("INVALID_ARGS", `${labelOf(subject)} is in no folder of the workspace.`, "Name a folder.");
}
