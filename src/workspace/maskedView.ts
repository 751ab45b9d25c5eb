import type { Document, Span } from "../core/document";
import { AssayError } from "../core/errors";
import { findSecrets, languageOf, maskSecrets, maskText } from "../core/secrets";
import { type KnownSecret, knownText, placesOfKnown } from "../core/secrets/known";
import { digestOfDocument, type Memo } from "./memo";
import { keysOf } from "./projectKeys";
import { readOwnSources, walk } from "./walk";
import type { Entry, Workspace } from "./workspace";

/**
 * The one view of each text that a call may show, send or store. It hides what has a secret's form, what any file of the
 * project uses as a key, and what it is told of. It knows nothing of findings, so none has to be shown for that.
 */
export class MaskedView {
  /** Every version that the call has met, by path. */
  private readonly texts = new Map<string, Document[]>();
  private readonly known = new Map<string, KnownSecret>();
  private readonly unsearched = new Set<string>();
  private readonly searched = new Set<string>();
  /** The paths whose text on disk has been met. */
  private readonly onDisk = new Set<string>();
  private masked = new WeakMap<Document, Document>();
  private hasNewTexts = false;
  private settled = Promise.resolve();
  private listing?: Promise<Entry[]>;

  /** Without a workspace, it goes by the texts that it is given. */
  constructor(private readonly project?: { workspace: Workspace; signal: AbortSignal; memo?: Memo }) {}

  /** Files of the project, in any version. The other files in their languages may use what these hold as a key. */
  include(documents: readonly Document[], { isOnDisk = false } = {}): void {
    for (const document of documents) {
      const language = languageOf(document.path);
      if (language && !this.searched.has(language)) this.unsearched.add(language);
      if (isOnDisk) this.onDisk.add(document.path);
      if (language) this.meet(document);
    }
  }

  hide(secrets: readonly KnownSecret[]): void {
    const { size } = this.known;
    for (const secret of secrets) this.known.set(`${secret.hiddenAs} ${secret.path}\n${secret.value}`, secret);
    if (this.known.size > size) this.masked = new WeakMap();
  }

  /** The same positions, with asterisks for secrets. `byForm` is what `findSecrets` gave, if it has been asked. */
  async of(document: Document, byForm?: readonly Span[]): Promise<Document> {
    const { text, path } = document;
    this.meet(document);
    const known = await this.settle();
    const cache = this.masked;
    let masked = cache.get(document);
    if (!masked) {
      const places = [...(byForm ?? (await this.secretsByForm(document))), ...placesOfKnown(text, path, known)];
      cache.set(document, (masked = document.withText(maskSecrets(text, places))));
    }
    return masked;
  }

  /** For each document, the secrets that its own forms do not tell. */
  async knownIn(documents: readonly Document[]): Promise<Span[][]> {
    if (documents.length === 0) return [];
    for (const document of documents) this.meet(document);
    const known = await this.settle();
    return documents.map(({ text, path }) => placesOfKnown(text, path, known));
  }

  /** A text that is no file, such as a message. It may repeat the secrets of the files that it is `about`. */
  async ofText(
    text: string,
    { path = "text", about = [] }: { path?: string; about?: Document[] } = {},
  ): Promise<string> {
    const repeated = await Promise.all(about.map(async (each) => hiddenIn(each, await this.of(each))));
    return maskText(text, path, [...(await this.settle()), ...repeated.flat().map(knownText)]);
  }

  private async secretsByForm(document: Document): Promise<Span[]> {
    const [memo, digest] = [this.project?.memo, digestOfDocument(document)];
    const known = memo?.get<Span[]>("secrets", digest);
    if (known) return known;
    const secrets = await findSecrets(document.text, document.path);
    memo?.put("secrets", digest, secrets);
    return secrets;
  }

  private meet(document: Document): void {
    const versions = this.texts.get(document.path) ?? [];
    if (versions.some(({ text }) => text === document.text)) return;
    this.texts.set(document.path, [...versions, document]);
    this.hasNewTexts = true;
  }

  /** Nothing is searched until something is to be shown. */
  private async settle(): Promise<KnownSecret[]> {
    await (this.settled = this.settled.then(async () => {
      await this.searchProject();
      if (this.hasNewTexts) this.hide(keysOf([...this.texts.values()].flat(), this.project?.memo));
      this.hasNewTexts = false;
    }));
    return [...this.known.values()];
  }

  private async searchProject(): Promise<void> {
    if (!this.project || this.unsearched.size === 0) return;
    const { workspace, signal } = this.project;
    const languages = new Set(this.unsearched);
    for (const language of languages) this.searched.add(language);
    this.unsearched.clear();
    const files = await (this.listing ??= listFiles(workspace, signal));
    const wanted = files.filter(({ path }) => !this.onDisk.has(path) && languages.has(languageOf(path) ?? ""));
    for (const document of await readOwnSources(workspace, wanted, signal)) this.meet(document);
  }
}

function hiddenIn({ text }: Document, masked: Document): string[] {
  return Array.from(masked.text.matchAll(/\*{4,}/g), ({ 0: { length }, index }) => text.slice(index, index + length));
}

/** A folder that is too large to walk is not searched. */
async function listFiles(workspace: Workspace, signal: AbortSignal): Promise<Entry[]> {
  const listings = workspace.folders.map(async ({ absolutePath }) => {
    const root = await workspace.find(absolutePath);
    try {
      return root ? (await walk(workspace, root, signal)).files : [];
    } catch (error) {
      if (error instanceof AssayError && error.code === "INVALID_ARGS") return [];
      throw error;
    }
  });
  return (await Promise.all(listings)).flat();
}
