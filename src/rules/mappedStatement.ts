// SQL that a mapper declares for a method with no body, as MyBatis does in an annotation or an XML file.
import type { Span } from "../core/document";

/** A `${…}`, whose value is pasted into the statement's text. */
export interface Paste extends Span {
  /** The parameter's name, and then the fields that are read of it. */
  names: string[];
  /** The text around it. */
  before: string;
  after: string;
}

export interface MappedStatement {
  path: string;
  pastes: Paste[];
  /** What a change under review wrote in its file. */
  edits?: readonly Span[];
}

/** By the qualified name of the method. */
export type MappedStatements = ReadonlyMap<string, MappedStatement>;

/** The library name of running one, which a language with mappers gives a sink. */
export const MAPPED_STATEMENT = "MappedStatement";

/** In a `Paste`'s names, any item of a collection. */
export const ANY_ITEM = "[]";

const PASTE = /\$\{\s*([A-Za-z_][\w.[\]]*)[^{}]*\}/g;
const CONTEXT_LENGTH = 100;

/** `offset` is where the SQL starts in its file. */
export function pastesIn(sql: string, offset = 0): Paste[] {
  return Array.from(sql.matchAll(PASTE), ({ 0: whole, 1: expression = "", index }) => {
    const end = index + whole.length;
    return {
      start: offset + index,
      end: offset + end,
      names: namesOf(expression),
      before: sql.slice(0, index).slice(-CONTEXT_LENGTH),
      after: sql.slice(end, end + CONTEXT_LENGTH),
    };
  });
}

/** Of a property path such as `filter.sort[0].column`. */
export function namesOf(expression: string): string[] {
  return expression.replace(/\[\w*\]/g, `.${ANY_ITEM}`).split(".");
}
