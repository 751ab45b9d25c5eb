import type { Span } from "../core/document";
import type { LanguageName } from "./description";

/** What one file defines, calls and imports. */
export interface Outline {
  language: LanguageName;
  hasSyntaxErrors: boolean;
  /** The package or namespace, in languages whose files declare one. */
  namespace?: string;
  /** In order of position, so a nested one follows its parent. */
  definitions: Definition[];
  calls: Call[];
  typeMentions: Mention[];
  imports: Import[];
  exports: Export[];
  /** The top-level statements, with their leading comments. */
  statements: Span[];
}

/** Its span includes leading comments and decorators. */
export interface Definition extends Span {
  kind: "function" | "method" | "constructor" | "class" | "type";
  name: string;
  /** A callback outside any named function. It is named for the call that takes it. */
  isAnonymous?: boolean;
  /** The class, type or object that it belongs to. */
  owner?: string;
  /** The index of the definition around it. */
  parent?: number;
  signature: string;
  signatureSpan: Span;
  /** Without the one that takes the receiver. */
  parameters: Parameter[];
  /** What a class extends or implements. */
  bases?: string[];
  /** A decorator, an overload or the like may make it take other arguments than its parameters say. */
  isWrapped?: boolean;
}

export interface Parameter {
  name: string;
  kind: "positional" | "keyword" | "rest" | "keywordRest";
  isOptional: boolean;
}

export interface Mention extends Span {
  name: string;
}

/** The name of a construction is that of its class. */
export interface Call extends Mention {
  /** The code before the dot. */
  receiver?: string;
  /** The receiver's class, where the file tells it. */
  receiverType?: string;
  /** The name, or the receiver, is a variable of a function, and so not what the file imports or defines. */
  isThroughLocal: boolean;
  isConstruction: boolean;
  positionalCount: number;
  keywords: string[];
  hasSpread: boolean;
}

export interface Import extends Span {
  specifier: string;
  /** What it takes from the module: absent for the module itself, `*` for all that it defines. */
  name?: string;
  /** What the file calls it. */
  alias?: string;
}

/** Something that a module exports under another name than its own. */
export interface Export {
  name: string;
  local: string;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function namesCalledIn(outline: Outline, span: Span): string[] {
  return namesIn(outline.calls, span);
}

export function typesMentionedIn(outline: Outline, span: Span): string[] {
  return namesIn(outline.typeMentions, span);
}

/** Innermost first. */
export function definitionsAround(outline: Outline, span: Span): Definition[] {
  return outline.definitions.filter((definition) => contains(definition, span)).reverse();
}

function namesIn(mentions: readonly Mention[], span: Span): string[] {
  return [...new Set(mentions.filter((mention) => contains(span, mention)).map(({ name }) => name))];
}
