import { MASK_CHARACTER } from "../core/secrets";
import { parsesAsWell } from "../host/inspect";
import { withoutCopyMarks } from "../findings/locateQuote";
import { type Part, textOf } from "./parts";

const PLACEHOLDER =
  /(?:\/\/|#|\/\*|<!--).{0,200}(?:\.\.\.|…|\b(?:existing|rest of|remaining|unchanged|same as|previous|your)\b)|^[ \t]*(?:\.\.\.|…)[ \t;]*$|\bexisting code\b/im;

/** The model's replacement for the quoted code, fitted to its place. Nothing, unless the result parses and differs. */
export async function checkedReplacement(
  place: Part,
  proposed: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { document, start, end } = place;
  const quote = textOf(place);
  const replacement = fitToPlace(place, proposed);
  const squeeze = (code: string) => code.replace(/\s|;\s*$/g, "").replaceAll('"', "'");
  if (!replacement || squeeze(replacement) === squeeze(quote)) return undefined;
  if (holdsMask(quote + replacement) || (isPlaceholder(replacement) && !isPlaceholder(quote))) return undefined;
  const mended = document.text.slice(0, start) + replacement + document.text.slice(end);
  return (await parsesAsWell(document, mended, signal)) ? replacement : undefined;
}

export function holdsMask(text: string): boolean {
  return text.includes(MASK_CHARACTER.repeat(4));
}

/** Whether the text stands in for code, as in "// ... existing code". */
export function isPlaceholder(code: string): boolean {
  return PLACEHOLDER.test(code);
}

/** Models answer with the whole line though they quoted part of it, and lose its indentation. */
export function fitToPlace(place: Part, proposed: string): string {
  const { document, start, end } = place;
  const before = document.text.slice(document.lineStart(document.lineAt(start)), start);
  const after = document.text.slice(end, document.lineEnd(document.lineAt(end))).trimEnd();
  const isMarked = /^\s*(?:`|\+?\d+\|)/.test(proposed);
  const code = (isMarked ? withoutCopyMarks(proposed).replace(/^ /gm, "") : proposed).replace(/^\s*\n/, "").trimEnd();

  let fitted = indented(code, indentOf(before));
  if (before.trim() && fitted.startsWith(before.trimStart())) fitted = fitted.slice(before.trimStart().length);
  const closers = (text: string) => text.split(/[)\]}]/).length - text.split(/[([{]/).length;
  const repeatsEnd = after && fitted.endsWith(after) && closers(fitted) - closers(after) === closers(textOf(place));
  return repeatsEnd ? fitted.slice(0, -after.length) : fitted;
}

function indented(code: string, indent: string): string {
  const [first = "", ...rest] = code.split("\n");
  const ownIndent = indentOf(first);
  const isInPlace = !ownIndent && rest.every((line) => !line.trim() || line.startsWith(indent));
  // A block that opens on the first line must stand deeper than that line.
  const opensFlatBlock = /[:{]\s*$/.test(first) && indentOf(rest[0] ?? "") === indent;
  const shift = (line: string) => (line.startsWith(ownIndent) && line ? indent + line.slice(ownIndent.length) : line);
  return [first.trimStart(), ...(isInPlace && !opensFlatBlock ? rest : rest.map(shift))].join("\n");
}

function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}
