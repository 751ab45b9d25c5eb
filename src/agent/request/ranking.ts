import { posix } from "node:path";
import { AssayError } from "../../core/errors";
import { listAtMost } from "../../core/text";
import type { Job } from "../../skills/jobs";
import type { Pointer } from "./descriptions";
import { distinct, isFromEditor, isSameFile, labelOf, type Mention } from "./mention";
import type { RequestedName } from "./names";
import { isImage, isProse, type RequestedPlace, type Places } from "./places";
import type { Clues } from "./readText";
import { endsClause } from "./words";

/** What comes with a request, beside its text. */
export interface AtHand {
  /** One with `words` stands in the text, as `#file:NAME` does, and so counts as a name. */
  attached?: readonly Mention[];
  hasAttachedImages?: boolean;
  /** The open file, with its selected lines. */
  editor?: Mention;
}

export interface Ranking {
  /** What the request is about. For a job, none means that it is about its images. */
  subjects: Mention[];
  /** What was outranked, and can still help to answer a question. */
  context: Mention[];
  imagePaths: string[];
  /** What the user should know about this reading. */
  notices: string[];
}

const MAX_MATCHES = 3;

/** Weighs what the text says against what is attached, selected and open. */
export class Ranker {
  private readonly notices: string[] = [];
  private readonly attachments: Mention[];
  private readonly inEditor: Mention[];

  constructor(
    private readonly atHand: AtHand,
    private readonly clues: Clues,
    private readonly places: Places,
    /** Absent in a conversation. */
    private readonly job?: Job,
  ) {
    const { attached = [], editor } = atHand;
    this.attachments = attached.filter(({ words }) => !words);
    this.inEditor = editor ? [{ ...editor, by: editor.subject.lines ? "selected" : "open" }] : [];
  }

  rank(): Ranking {
    const { attachments, inEditor, clues, notices } = this;
    const isNamedImage = ({ subject, by }: Mention) => by === "named" && isImage(labelOf(subject));
    const named = this.named();
    const imagePaths = named.filter(isNamedImage).map(({ subject }) => labelOf(subject));
    const files = this.withPointers(named.filter((mention) => !isNamedImage(mention)));
    const isAboutImages = this.job !== "score" && (this.atHand.hasAttachedImages || imagePaths.length > 0);
    const ranked = [this.narrowed(files), attachments, isAboutImages ? [] : inEditor];
    const subjects = distinct(ranked.find(({ length }) => length > 0) ?? []);
    if (this.job && subjects.length === 0 && !isAboutImages) {
      const hint = "Open a file, attach one, or type its path.";
      throw new AssayError("INVALID_ARGS", `There is nothing to ${this.job}.`, hint);
    }

    const outranked = [...attachments, ...(clues.pointsAtEditor ? inEditor : [])];
    const context = outranked.filter((mention) => !subjects.some((subject) => isSameFile(subject, mention)));
    if (this.job) this.explainChoice(subjects, context, files.length > 0);
    return { subjects, context, imagePaths, notices };
  }

  private named(): Mention[] {
    const { names, pasted, words } = this.clues;
    const resolved = this.atHand.attached?.filter((mention) => mention.words) ?? [];
    const isAside = ({ form, isInPassing, matches }: RequestedName) =>
      form === "description" && isInPassing && matches.length > 0;
    const hasBetterClue = this.atHand.attached?.length || pasted.length > 0 || !names.every(isAside);
    // A command cannot hold code against a document, and must not grade the document in its place.
    const isYardstick = ({ at, matches }: RequestedName) =>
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

  private mentionsOf({ words, form, matches, lines }: RequestedName): Mention[] {
    if (matches.length === 0) return [{ subject: { path: words, isFolder: false }, by: "missing", words }];
    const isAtHand = ({ path }: RequestedPlace) =>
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
