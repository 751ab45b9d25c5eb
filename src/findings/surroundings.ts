// Equal lines in one file are told apart by the function, route and branch that each stands in. Those are read from
// the indentation, so that it works for every kind of file and of finding.
import { createHash } from "node:crypto";
import type { Document, Location } from "../core/document";
import { withoutLayout } from "./fingerprint";

const HASH_LENGTH = 8;
const MAX_HEADER_LENGTH = 200;
/** Blank lines, comments, and lines that only close or open something, say nothing of where the next one stands. */
const IS_NO_HEADER = /^\s*(?:$|\/\/|\/?\*|#|[)\]]|[{}][^\p{L}]*$)/u;
const IS_BRANCH =
  /^[\s}]*(?:if|else|elif|elsif|elseif|unless|for|foreach|while|until|do|try|catch|except|finally|rescue|ensure|begin|with|using|switch|match|case|when|default)\b(?!\s*\w+\s*\()/;
const OPENS_FUNCTION = /=>|->\s*\{|\b(?:function|func|def|lambda|fn)\b|\)\s*\{/;
/** What is defined or called, with a first argument that is text, as in `def show` and `app.get("/users"`. */
const NAME = /^[^("'`]*(?:\(\s*)?(?:(["'`]).*?\1)?/;

const parentsByDocument = new WeakMap<Document, number[]>();

/** A hash of the functions around the places, and then one of the branches. Moving or reformatting them changes neither. */
export function surroundingsOf(
  places: readonly (Location | undefined)[],
  documentAt: (path: string) => Document | null | undefined,
): string {
  const headers = places.flatMap((place) => {
    const document = place && documentAt(place.path);
    return document ? headersAround(document, place) : [];
  });
  const functions = headers.filter((header) => !IS_BRANCH.test(header)).map((header) => NAME.exec(header)?.[0] ?? "");
  return hash(functions) + hash(headers.filter((header) => IS_BRANCH.test(header)));
}

/** The part that an edit within the function leaves as it is. */
export function functionPartOf(surroundings = ""): string {
  return surroundings.slice(0, HASH_LENGTH);
}

function headersAround(document: Document, location: Location): string[] {
  const [start] = document.offsetsOf(location);
  const own = document.lineAt(start);
  const textFrom = (line: number, end: number) =>
    document.text.slice(document.lineStart(line), Math.min(end, document.lineStart(line) + MAX_HEADER_LENGTH));
  const before = textFrom(own, start);
  const headers = OPENS_FUNCTION.test(before) || IS_BRANCH.test(before) ? [before] : [];
  const parents = parentsIn(document);
  for (let line = parents[own]; line; line = parents[line]) headers.push(textFrom(line, document.lineEnd(line)));
  return headers;
}

/** For each line, the nearest one above that is indented less, or 0. */
function parentsIn(document: Document): number[] {
  let parents = parentsByDocument.get(document);
  if (parents) return parents;
  parentsByDocument.set(document, (parents = [0]));
  const open: { line: number; indentation: number }[] = [];
  for (let line = 1; line <= document.lineCount; line += 1) {
    const text = document.lineText(line);
    const indentation = text.search(/\S|$/);
    const isHeader = !IS_NO_HEADER.test(text.slice(0, indentation + MAX_HEADER_LENGTH));
    while (isHeader && (open.at(-1)?.indentation ?? -1) >= indentation) open.pop();
    parents.push(open.findLast((header) => header.indentation < indentation)?.line ?? 0);
    if (isHeader) open.push({ line, indentation });
  }
  return parents;
}

function hash(headers: readonly string[]): string {
  const text = headers.map((header) => withoutLayout(header).replace(/[{}]/g, "")).join("\n");
  return createHash("sha256").update(text).digest("hex").slice(0, HASH_LENGTH);
}
