import { dialectOf } from "../languages";
import type { Document, Span } from "../core/document";
import { estimateTokens } from "../core/tokens";
import type { EntryPoint } from "../host/analyze";
import { riskiestFirst } from "../investigate/riskiestFirst";
import { kindOfDocument } from "../workspace/fileKinds";
import type { Edit } from "../findings/edits";
import type { Subject } from "./subject";

const LINES_AROUND_AN_EDIT = 15;

/**
 * Files with entry points come first, by their riskiest. Then the rest by kind, and within the product's code that
 * which no analysis looked at, then that in which it found something.
 */
export function readingOrder({ documents, entryPoints, known }: Subject): Document[] {
  const risks = new Map<string, number>();
  for (const { path, risk } of entryPoints) risks.set(path, Math.max(risk, risks.get(path) ?? 0));
  const flawed = new Set(known.map(({ location }) => location?.path));
  const need = (document: Document) => (lacksFrontEnd(document) ? 2 : Number(flawed.has(document.path)));
  const risk = ({ path }: Document) => risks.get(path) ?? -1;
  return riskiestFirst(documents.toSorted((a, b) => need(b) - need(a))).sort((a, b) => risk(b) - risk(a));
}

export function lacksFrontEnd(document: Document): boolean {
  return kindOfDocument(document) === "code" && !dialectOf(document);
}

/** A file that fits one request is read whole, for its middleware and helpers. A longer one is read at its entry points. */
export function stretchesOfFile(document: Document, entryPoints: readonly EntryPoint[], room: number): Span[] {
  if (entryPoints.length === 0 || estimateTokens(document.text) <= room)
    return [{ start: 0, end: document.text.length }];
  const risk = (span: Span) => Math.max(...entryPoints.filter((each) => overlaps(each, span)).map(({ risk }) => risk));
  return joined(document, entryPoints, room).sort((a, b) => risk(b) - risk(a));
}

/** Each edit with the entry points that it is in, or else with the lines around it. */
export function stretchesOfEdits(
  document: Document,
  edits: readonly Edit[],
  entryPoints: readonly EntryPoint[],
  room: number,
): Span[] {
  const spans = edits.flatMap(({ after }) => {
    const start = document.lineStart(after.first - LINES_AROUND_AN_EDIT);
    const edited = { start: document.lineStart(after.first), end: document.lineStart(after.last + 1) };
    const around = { start, end: document.lineEnd(after.last + LINES_AROUND_AN_EDIT) };
    return [around, ...entryPoints.filter((entryPoint) => overlaps(entryPoint, edited))];
  });
  return joined(document, spans, room);
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** Whole lines, with neighbours joined while they fit one request. */
function joined(document: Document, spans: readonly Span[], room: number): Span[] {
  const stretches: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const start = document.lineStart(document.lineAt(span.start));
    const end = document.lineStart(document.lineAt(span.end) + 1);
    const last = stretches.at(-1);
    const isNear = last && document.lineAt(start) - document.lineAt(last.end) <= LINES_AROUND_AN_EDIT;
    const fits = isNear && estimateTokens(document.text.slice(last.start, end)) <= room;
    if (last && (fits || start < last.end)) last.end = Math.max(last.end, end);
    else stretches.push({ start, end });
  }
  return stretches;
}
