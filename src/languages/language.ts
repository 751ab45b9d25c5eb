import type { Module } from "./ir";
import type { SyntaxNode } from "./syntax";

/** Everything that is particular to one language, apart from its rules. */
export interface FrontEnd {
  /** The grammar for each file extension (lower case, with its dot). */
  grammars: Readonly<Record<string, string>>;
  /** Recognises a script by the program on its `#!` line. */
  interpreter?: { program: RegExp; grammar: string };
  /** Files of another kind, which hold code of this language when they have the marker. */
  embedded?: { extensions: readonly string[]; marker: RegExp; grammar: string };
  /** What the grammar is given in place of a template's text: its code, at the same offsets. */
  codeOf?(text: string, path: string): string;
  lower(root: SyntaxNode, path: string): Module;
  /** The paths at which an imported module may lie, likeliest first. */
  importCandidates(specifier: string, importer: Importer, project?: ProjectLayout): string[];
  /** The files that this one uses without importing them. */
  companions?(importer: Importer, project: ProjectLayout): string[];
  /** The name of a file, in or above a source file's folder, that `importCandidates` needs to read. */
  manifest?: string;
  /** Whether the specifier can only mean a file of the project, so that not finding it is worth a note. */
  isProjectImport(specifier: string): boolean;
}

export interface Importer {
  path: string;
  provides: readonly string[];
}

export interface ProjectLayout {
  filesIn(folder: string): readonly string[];
  filesNamed(name: string): readonly string[];
  /** Those that the front ends asked for. */
  manifests: readonly { path: string; text: string }[];
}
