import type { Document } from "../core/document";
import { isSecretsFile } from "../core/secrets";
import { readFrom } from "../workspace/git/snapshot";
import type { MaskedView } from "../workspace/maskedView";
import type { Subject } from "./subject";

/** Files as a model may see them. */
export class MaskedFiles {
  constructor(
    private readonly subject: Subject,
    private readonly view: MaskedView,
  ) {}

  /** Nothing, for a file that is never sent to a model. */
  async at(path: string): Promise<Document | undefined> {
    if (isSecretsFile(path)) return undefined;
    const { documents, snapshot } = this.subject;
    const document = documents.find((each) => each.path === path) ?? (snapshot && (await readFrom(snapshot, path)));
    return document && this.view.of(document);
  }
}
