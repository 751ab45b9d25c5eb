import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Document } from "../core/document";
import { AssayError } from "../core/errors";
import { UNKNOWN_CHARACTER } from "../core/text";
import { kindOfPath } from "./fileKinds";
import { readNotebook } from "./notebook";

export const MAX_FILE_BYTES = 2 * 1024 * 1024;

const START_LENGTH = 32;
const IS_PLAIN_TEXT = /^[\s -~]+$/;

const PROBLEMS = {
  binary: ["is a binary file", "Choose a text file."],
  specialFile: ["is not a regular file", "Choose a text file."],
  tooLarge: ["is larger than 2 MiB", "Split it, or pass the part that matters."],
  unreadable: ["could not be read", "Check that it exists, that you may read it, and that it is saved as UTF-8."],
} as const;

export class UnreadableFileError extends AssayError {
  constructor(
    path: string,
    readonly reason: keyof typeof PROBLEMS,
  ) {
    super("INVALID_ARGS", `${path} ${PROBLEMS[reason][0]}.`, PROBLEMS[reason][1]);
  }
}

/** As an editor reads it: by its byte-order mark, or else as UTF-8, with `UNKNOWN_CHARACTER` for what does not fit. */
export function decodeText(path: string, bytes: Buffer): string {
  const text = legacyHookDecode(bytes);
  if (isBinary(text)) throw new UnreadableFileError(path, isDamagedSource(path, text) ? "unreadable" : "binary");
  return text;
}

/** A string in sound code may hold a zero too. */
function isBinary(text: string): boolean {
  const firstZero = text.indexOf("\0");
  return firstZero >= 0 && (firstZero < START_LENGTH || text.includes(UNKNOWN_CHARACTER));
}

/** Code with zeros in it may still run, so leaving it out is a loss. A video named `.ts` is none. */
function isDamagedSource(path: string, text: string): boolean {
  return kindOfPath(path) !== undefined && IS_PLAIN_TEXT.test(text.slice(0, START_LENGTH).replaceAll("\0", ""));
}

/** For text from a file, an editor or a tool's arguments alike. */
export function toDocument(path: string, text: string): Document {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw new UnreadableFileError(path, "tooLarge");
  if (!/\.ipynb$/i.test(path)) return new Document(path, text);
  const notebook = readNotebook(path, text);
  if (!notebook) throw new UnreadableFileError(path, "unreadable");
  return notebook;
}
