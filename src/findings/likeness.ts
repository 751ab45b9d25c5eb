// The ways in which a finding after a change can be one from before it.
import type { Document, Location } from "../core/document";
import { TELLING_LENGTH, withoutComments, withoutLayout } from "./fingerprint";

type Describe = (code: string) => string;

export interface Likeness {
  /** What else the two must share. With `nothing`, the route of the earlier one must be gone. */
  within: ("position" | "function" | "file" | "route" | "field" | "nothing")[];
  site?: Describe;
  sink?: Describe;
  handOver?: Describe;
  source?: Describe;
  sourceInBase?: Describe;
}

const SAME = { site: withoutLayout, source: withoutLayout };
const RENAMED = { site: withoutNames, source: withoutNames };
const EDITED = [
  // A flawed call that was edited, and is still flawed through the same source.
  { sink: calleeOf, source: withoutLayout },
  // The same, where `req.params.page` became `const { page } = req.params`, or the other way round.
  { sink: calleeOf, source: withoutLayout, sourceInBase: withoutField },
  { sink: calleeOf, source: withoutField, sourceInBase: withoutLayout },
];

const within = (where: Likeness["within"], ...ways: Omit<Likeness, "within">[]): Likeness[] =>
  ways.map((way) => ({ ...way, within: where }));

/** Closest first. */
export const LIKENESSES: Likeness[] = [
  ...within(["position", "function"], {}),
  ...within(["file", "function"], { ...SAME, handOver: withoutLayout }),
  ...within(["position", "route"], {}),
  ...within(["position", "nothing"], {}),
  ...within(["file", "function"], SAME, RENAMED),
  ...within(["route"], SAME, RENAMED),
  ...within(["file", "nothing"], SAME),
  ...within(["nothing"], SAME),
  ...within(["file", "nothing"], RENAMED),
  ...within(["nothing"], RENAMED),
  ...within(["file", "function"], ...EDITED),
  ...within(["route"], ...EDITED),
  // However it was rewritten, the same route lets the same input do the same harm.
  ...within(["route", "field"], {}),
];

const FIELD = /^\s*(?:\.get\(\s*["'][^"']*["']|\??\.[\w$]+|\[\s*["'][^"']*["'])/;
const LITERAL_OR_NAME = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.\s*[\p{L}_$][\p{L}\d_$]*|([\p{L}_$][\p{L}\d_$]*)/gu;

/** Unmasked, so that a new secret differs from the one it replaced, and with the field that `req.query` goes on to. */
export function codeAt(location: Location, document: Document | undefined): string {
  if (!document) return withoutComments(location.quote);
  const [start, end] = document.offsetsOf(location);
  const field = FIELD.exec(document.text.slice(end, end + TELLING_LENGTH))?.[0] ?? "";
  return withoutComments(document.text.slice(start, end) + field);
}

/** A secret stays the same under another name, and never with another value. */
export function secretIn(code: string, likeness: Likeness): string {
  return withoutLayout(likeness.site === withoutNames ? code.replace(/^[^=:]*[=:]/, "") : code);
}

function calleeOf(code: string): string {
  return withoutLayout(code.split("(")[0] ?? "");
}

function withoutField(code: string): string {
  return withoutLayout(code).replace(/(?:\??\.[\w$]+|\['[^']*'\]?)$/, "");
}

/** Variables and plain functions may have been renamed. Members and literals still tell one flaw from another. */
function withoutNames(code: string): string {
  const anonymous = (text: string) => text.replace(LITERAL_OR_NAME, (match, name?: string) => (name ? "_" : match));
  const pieces = code.split(/(`[^`]*`|\bf"[^"\n]*"|\bf'[^'\n]*')/);
  const isTemplate = (index: number) => index % 2 === 1;
  const described = pieces.map((piece, index) =>
    isTemplate(index) ? piece.replace(/\{[^{}]*\}/g, anonymous) : anonymous(piece),
  );
  return withoutLayout(described.join(""));
}
