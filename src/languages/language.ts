import type { Module, Namespaces } from "./ir";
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
  importCandidates(specifier: string, importer: Importer, project: ProjectLayout): string[];
  /** The files that this one uses without importing them. */
  companions?(importer: Importer, project: ProjectLayout): string[];
  /** Where the files may lie that `importCandidates` needs to read for these sources. A walk does not list them all. */
  manifestPaths?(sources: readonly string[], listed: readonly string[]): string[];
  /** The name of the file that makes its folder a package, whose code others can use only by importing it. */
  packageMark?: string;
  /** Whether the specifier can only mean a file of the project, so that not finding it is worth a note. */
  isProjectImport(specifier: string): boolean;
  /** For a language in which a file is a module, and nothing of it is used without an import that names it. */
  fileModules?: FileModules;
  /** The names of the packages that a text may use, where an import line does not show them. */
  packagesNamedIn?(text: string, path: string): string[];
  /** Its one group captures each name that a text may provide. It errs toward too many. */
  providedName?: RegExp;
  /** How a comment that runs to the end of its line starts. */
  lineComment: RegExp;
  calling?: CallingRules;
  /** The files whose values the code reads by key, as `Properties.getProperty` does. */
  settings?: { file: RegExp; read(text: string): [key: string, value: string][] };
}

/** Which calls fit a function, beyond what its parameters say. */
export interface CallingRules {
  /** Whether the function's code shows that it can do without the parameter. */
  mayOmit?(parameter: string, code: string, path: string): boolean;
  /** Code by which a function reads its arguments without their parameters. */
  readsAnyArguments?: RegExp;
  /** Where a decorator replaces its function: the names of those that leave it its parameters. */
  harmlessDecorator?: RegExp;
  /** Named arguments become one last argument of a function that takes none by name. */
  gathersKeywords?: boolean;
}

export interface FileModules {
  /** What a module's path may end in, after the name that it is imported by. */
  endings: readonly string[];
  /** The export that an importer gives a name of its own, as it does to the whole module. */
  defaultExport?: string;
  /** The search path is not known, so a module of the same name may answer from any folder. */
  mayLieAnywhere?: boolean;
}

export interface Importer {
  path: string;
  provides: readonly string[];
  namespaces?: Namespaces;
}

export interface ProjectLayout {
  filesIn(folder: string): readonly string[];
  filesNamed(name: string): readonly string[];
  /** Those that any front end asked for. */
  manifests: readonly { path: string; text: string }[];
}
