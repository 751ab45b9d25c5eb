import type { Document, Span } from "../core/document";
import { findKeys } from "../core/secrets/keys";
import { keysGivenIn } from "../core/secrets/keys/takers";
import type { KnownSecret } from "../core/secrets/known";
import { digestOf, digestOfDocument, type Memo, remembered } from "./memo";

const givenByDocument = new WeakMap<Document, Span[]>();

/** What the documents use as keys. After an edit, only the edited ones are searched for such uses. */
export function keysOf(documents: readonly Document[], memo: Memo | undefined): KnownSecret[] {
  const givenIn = (document: Document): Span[] => {
    const search = () => keysGivenIn(document.text);
    const given = givenByDocument.get(document) ?? remembered(memo, "keyUses", digestOfDocument(document), search);
    givenByDocument.set(document, given);
    return given;
  };
  const key = digestOf(documents.map(digestOfDocument).join());
  return remembered(memo, "keys", key, () => findKeys(documents, givenIn));
}
