import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { Document } from "../core/document";
import { AssayError } from "../core/errors";
import { kindOfPath } from "./fileKinds";
import { readNotebook } from "./notebook";

export const MAX_FILE_BYTES = 2 * 1024 * 1024;

const START_LENGTH = 32;
const IS_PLAIN_TEXT = /^[\s -~]+$/;

const PROBLEMS = {
  binary: ["is a binary file", "Choose a text file."],
  specialFile: ["is not a regular file", "Choose a text file."],
  tooLarge: ["is larger than 2 MiB", "Split it, or pass the part that matters."],
  unreadable: ["could not be read", "Check that it exists, is not damaged, and that you may read it."],
} as const;

export class UnreadableFileError extends AssayError {
  constructor(
    path: string,
    readonly reason: keyof typeof PROBLEMS,
  ) {
    super("INVALID_ARGS", `${path} ${PROBLEMS[reason][0]}.`, PROBLEMS[reason][1]);
  }
}

// The encodings that editors save source code in. The detector's name for each is one that the decoder knows.
const ENCODINGS = [
  ...["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
  ...["cp1250", "cp1251", "cp1252", "cp932", "cp949", "gb18030"],
];

export function decodeText(path: string, bytes: Buffer): string {
  // Detection is slow. ASCII text in UTF-16 is valid UTF-8 too, but has zero bytes from its start.
  if (isUtf8(bytes) && !bytes.subarray(0, START_LENGTH).includes(0)) return new TextDecoder().decode(bytes);
  const options = { includeEncodings: ENCODINGS, maxBytes: MAX_FILE_BYTES, compatNames: false };
  const { encoding } = chardet.detect(bytes, options);
  if (!encoding) throw new UnreadableFileError(path, isDamagedCode(path, bytes) ? "unreadable" : "binary");
  return iconv.decode(bytes, encoding.replace("-sig", ""));
}

/** Code with control characters in it still runs, so leaving it out is a loss. A video named `.ts` is none. */
function isDamagedCode(path: string, bytes: Buffer): boolean {
  return kindOfPath(path) === "code" && IS_PLAIN_TEXT.test(bytes.toString("latin1", 0, START_LENGTH));
}

/** For text from a file, an editor or a tool's arguments alike. */
export function toDocument(path: string, text: string): Document {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw new UnreadableFileError(path, "tooLarge");
  if (!/\.ipynb$/i.test(path)) return new Document(path, text);
  const notebook = readNotebook(path, text);
  if (!notebook) throw new UnreadableFileError(path, "unreadable");
  return notebook;
}
