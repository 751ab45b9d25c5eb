import { createHash } from "node:crypto";
import type { Document } from "../core/document";

/** Keeps results under digests of all that they depend on. Any may be gone when it is asked for. */
export interface Memo {
  /** `kind` is one word, and says what type the value has. Each call gives a copy of its own. */
  get<Value>(kind: string, key: string): Value | undefined;
  /** Takes whatever can pass between threads. */
  put(kind: string, key: string, value: unknown): void;
}

const DIGEST_BYTES = 18;

const digests = new WeakMap<Document, string>();

export function remembered<Value>(memo: Memo | undefined, kind: string, key: string, compute: () => Value): Value {
  const known = memo?.get<Value>(kind, key);
  if (known !== undefined) return known;
  const value = compute();
  memo?.put(kind, key, value);
  return value;
}

/** Of its path, its language and its text. */
export function digestOfDocument(document: Document): string {
  let digest = digests.get(document);
  if (!digest)
    digests.set(document, (digest = digestOfText(`${document.path}\0${document.extension}\0${document.text}`)));
  return digest;
}

/** For plain data, which may hold maps and sets. Order counts. */
export function digestOf(value: unknown): string {
  return digestOfText(
    JSON.stringify(value, (_, each) => (each instanceof Map || each instanceof Set ? [...each] : each)),
  );
}

function digestOfText(text: string): string {
  return createHash("sha256").update(text).digest().toString("base64", 0, DIGEST_BYTES);
}
