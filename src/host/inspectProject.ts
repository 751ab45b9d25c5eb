import { isCallable } from "../checks/tree/definitions";
import { LANGUAGE_NAMES, splitQualified } from "../languages/description";
import { type Call, contains, type Definition, definitionsAround } from "../languages/outline";
import { draftOf } from "../checks/runChecks";
import { brokenCall, changedSignatures, misfitOf } from "../checks/signatures";
import { isTestCode } from "../checks/testCode";
import type { Document, Span } from "../core/document";
import { throwIfAborted } from "../core/errors";
import type { FindingDraft, ReviewCategory } from "../findings/report";
import type { Snapshot } from "../workspace/git/snapshot";
import type { MaskedView } from "../workspace/maskedView";
import type { Workspace } from "../workspace/workspace";
import type { Inspection } from "./inspect";
import { ProjectFiles } from "./inspectFiles";
import { type Resolved, resolved, Resolver } from "./inspectResolver";

/** The document is not masked. */
export interface Defined {
  document: Document;
  definition: Definition;
}

export interface Caller {
  document: Document;
  call: Call;
  enclosing?: Definition;
  isTest: boolean;
  /** Otherwise the receiver's class is unknown, and no other method in the project has this name. */
  isCertain: boolean;
}

const MAX_DEFINITIONS_OF_A_NAME = 5;
/** A method that a library's class is likely to have too has a short name of one word. */
const DISTINCTIVE_NAME = /[a-z\d][A-Z]|[a-z]_[a-z]|^\w{10}/;
const STANDARD_METHOD =
  /^(to_?[A-Z_a-z]+|forEach|indexOf|(starts|ends)_?with\??|isEmpty|(get|set)(Name|Value|Key|Message|Class)|hashCode)$/i;

/** Answers questions about the code around a review. Make one for each review: it does not see later edits. */
export class Project {
  private readonly files: ProjectFiles;

  /** The inspections win over other files, which come from `recorded` or else the disk. Without a workspace, nothing else is seen. */
  constructor(
    workspace: Workspace | undefined,
    inspections: readonly Inspection[],
    private readonly signal: AbortSignal,
    private readonly view: MaskedView,
    recorded?: Snapshot,
  ) {
    this.files = new ProjectFiles(workspace, inspections, signal, view, recorded);
  }

  /** What could not be searched so far. */
  get notes(): string[] {
    return [...this.files.notes];
  }

  /** What the span calls and does not itself define, in order of first call. */
  async calleesOf(document: Document, span: Span): Promise<Defined[]> {
    const file = await this.files.outlineOf(document);
    if (!file) return [];
    const resolver = new Resolver(this.files, file);
    const neighbours = [...new Set([file, ...(await resolver.importedBy(file))])];
    const found = await Promise.all(
      file.outline.calls
        .filter((call) => contains(span, call))
        .map(async (call) => {
          const targets = await resolver.targetsOf(file, call);
          return targets.length > 0 ? targets : onlyMethodCalled(file, call, neighbours);
        }),
    );
    return outside(file, span, found.flat());
  }

  async typesOf(document: Document, span: Span): Promise<Defined[]> {
    const file = await this.files.outlineOf(document);
    if (!file) return [];
    const resolver = new Resolver(this.files, file);
    const names = new Set(file.outline.typeMentions.filter((use) => contains(span, use)).map(({ name }) => name));
    const found = await Promise.all(
      [...names].map(async (name) => (await resolver.named(file, name, span))[0] ?? resolver.qualifiedType(file, name)),
    );
    const types = found.filter((type) => type !== undefined).filter(({ definition }) => !isCallable(definition));
    return outside(file, span, types);
  }

  /** Takes `name` or `Owner.name`. What `from` defines or imports comes first, and tests come last. */
  async definitionsNamed(qualified: string, from?: Document): Promise<Defined[]> {
    const { qualifier, name } = splitQualified(
      qualified
        .trim()
        .replace(/\(.*/s, "")
        .replace(/#(?=\w+$)|->/, "."),
    );
    if (!name) return [];
    const file = from && (await this.files.outlineOf(from));
    const meant = file ? await new Resolver(this.files, file).named(file, name, { start: 0, end: 0 }) : [];
    const homes = await this.files.mentioning([name], file ? [file.outline.language] : LANGUAGE_NAMES, from?.path);
    const all = homes.flatMap((home) => resolved(home, home.outline.definitions, (other) => other.name === name));
    const owned = all.filter(({ definition }) => definition.owner === splitQualified(qualifier).name);
    const others = all.toSorted(
      (a, b) => Number(isTestCode(a.file.document.path)) - Number(isTestCode(b.file.document.path)),
    );
    return distinct(owned.length > 0 ? owned : [...meant, ...others]).slice(0, MAX_DEFINITIONS_OF_A_NAME);
  }

  /** Tests come last, and within each group the certain callers first. */
  async callersOf(document: Document, { start, name }: Definition): Promise<Caller[]> {
    const file = await this.files.outlineOf(document);
    const definition = file?.outline.definitions.find((other) => other.start === start && other.name === name);
    if (!file || !definition || definition.isAnonymous) return [];
    const callers = await this.findCallers(file, definition, file);
    const rank = ({ isTest, isCertain }: Caller) => Number(isTest) * 2 + Number(!isCertain);
    const isRecursive = (caller: Caller) => caller.document === file.document && contains(definition, caller.call);
    return callers.filter((caller) => !isRecursive(caller)).sort((a, b) => rank(a) - rank(b));
  }

  /** Calls, in any file, that fitted a function of `before` and do not fit it in `after`. */
  async brokenCalls(before: Document, after: Document): Promise<FindingDraft<ReviewCategory>[]> {
    const [old, current] = await Promise.all([this.files.outlineOf(before), this.files.outlineOf(after)]);
    if (!old || !current || current.outline.hasSyntaxErrors) return [];
    const drafts: FindingDraft<ReviewCategory>[] = [];
    for (const change of changedSignatures(old.outline, current.outline, after.text)) {
      const [definition] = change.after;
      const callers = definition
        ? await this.findCallers(current, definition, current)
        : await this.findCallers({ ...old, document: after }, change.before[0], current);
      for (const { document, call, isCertain } of callers) {
        const explanation = isCertain && misfitOf(call, change, current.outline.language);
        if (!explanation) continue;
        const signature = definition?.signatureSpan;
        const trace = signature && [(await this.view.of(after)).locate(signature.start, signature.end)];
        drafts.push({ ...draftOf(brokenCall, { at: call, explanation }, await this.view.of(document)), trace });
      }
    }
    return drafts;
  }

  /** `current` is the version of `home` whose own calls count. */
  private async findCallers(home: Inspection, definition: Definition, current: Inspection): Promise<Caller[]> {
    const { path } = home.document;
    const name = definition.kind === "constructor" ? (definition.owner ?? "") : definition.name;
    const exportedAs = home.outline.exports.filter(({ local }) => local === name).map((entry) => entry.name);
    // A default export is imported under any name, but always from a path that names its file or folder.
    const stem = /([^/.]+)(?:\/index)?\.[^/]*$/.exec(path)?.[1] ?? name;
    const words = [name, ...exportedAs].map((word) => (word === "default" ? stem : word));
    const mentioning = await this.files.mentioning(words, [home.outline.language], path);
    const files = [current, ...mentioning.filter(({ document }) => document.path !== path)];
    const resolver = new Resolver(this.files, home);
    const callers: Caller[] = [];
    for (const file of files) {
      throwIfAborted(this.signal);
      const aliases = file.outline.imports.filter((entry) => [name, ...exportedAs].includes(entry.name ?? "default"));
      const names = new Set([name, definition.name, ...exportedAs, ...aliases.map(({ alias }) => alias)]);
      for (const call of file.outline.calls.filter((other) => names.has(other.name))) {
        const certain = await resolver.targetsOf(file, call);
        const targets = certain.length > 0 ? certain : onlyMethodCalled(file, call, files);
        if (!targets.some((target) => target.definition === definition)) continue;
        const enclosing = definitionsAround(file.outline, call).find(isCallable);
        const { document } = file;
        callers.push({ document, call, enclosing, isTest: isTestCode(document.path), isCertain: certain.length > 0 });
      }
    }
    return callers;
  }
}

/** For a receiver of unknown class, the one method among the files that has the call's name. */
function onlyMethodCalled(file: Inspection, call: Call, among: readonly Inspection[]): Resolved[] {
  const { name, receiver, receiverType } = call;
  if (receiver === undefined || receiverType || !DISTINCTIVE_NAME.test(name) || STANDARD_METHOD.test(name)) return [];
  const imported = file.outline.imports.find(({ alias }) => alias === receiver);
  if (imported && !/^[.@~#]/.test(imported.specifier)) return [];
  const isNamesake = (definition: Definition) => definition.kind === "method" && definition.name === name;
  const methods = among.flatMap((other) => resolved(other, other.outline.definitions, isNamesake));
  const owners = new Set(methods.map(({ file: { document }, definition }) => `${document.path} ${definition.owner}`));
  return owners.size === 1 ? methods : [];
}

function outside(file: Inspection, span: Span, found: Resolved[]): Defined[] {
  return distinct(found.filter((other) => other.file !== file || !contains(span, other.definition)));
}

function distinct(found: Resolved[]): Defined[] {
  const byPlace = new Map(
    found.map(({ file: { document }, definition }) => [
      `${definition.start} ${document.path}`,
      { document, definition },
    ]),
  );
  return [...byPlace.values()];
}
