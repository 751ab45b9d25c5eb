import { posix } from "node:path";
import type { Expression, Statement } from "../ir";
import type { FrontEnd, Importer } from "../language";
import type { SyntaxNode } from "../syntax";
import { foldersAbove } from "../folders";
import { isTypeName, typeOf } from "./definitions";
import { expression } from "./expressions";
import { PythonLowering } from "./scope";
import { statement } from "./statements";

/** A notebook's line for the shell or the kernel, which is no Python. */
const MAGIC = /^([ \t]*)([%!][%\w.].*)/gm;

class Descent extends PythonLowering {
  expression(node: SyntaxNode | undefined): Expression {
    return expression(this, node);
  }

  statement(node: SyntaxNode | undefined): Statement[] {
    return statement(this, node);
  }
}

export const python: FrontEnd = {
  grammars: { ".py": "python", ".pyw": "python", ".wsgi": "python" },
  interpreter: { program: /\b(python|pypy)[\d.]*\b/, grammar: "python" },
  codeOf: (text, path) => (/\.ipynb$/i.test(path) ? text.replace(MAGIC, blankMagic) : text),
  lower(root) {
    const lowering = new Descent();
    const body = statement(lowering, root);
    lowering.mentionTypes(root, isTypeName, (node) => typeOf(lowering, node));
    return lowering.module(root, body);
  },
  importCandidates,
  packageMark: "pyproject.toml",
  // A trailing dot marks a name that may be a submodule or may be a member of the module before it.
  isProjectImport: (specifier) => /^\.+\w/.test(specifier) && !specifier.endsWith("."),
  fileModules: { endings: ["/__init__.py", ".py", ".pyx"], mayLieAnywhere: true },
  lineComment: /^#(?!!)/,
  calling: { harmlessDecorator: /(^|\.)(staticmethod|classmethod|abstractmethod|override|final|cache|lru_cache)$/ },
};

/** Any folder above the importer may be on the module search path, and so may its `src`. */
function importCandidates(specifier: string, importer: Importer): string[] {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const module = posix.join(...specifier.split("."));
  const folder = posix.dirname(importer.path);
  const roots =
    dots > 0
      ? [posix.join(folder, "../".repeat(dots - 1))]
      : foldersAbove(importer.path).flatMap((above) => [above, posix.join(above, "src")]);
  return roots.flatMap((root) => [`${posix.join(root, module)}.py`, posix.join(root, module, "__init__.py")]);
}

/** A name takes its place, so that a block which holds nothing else is not left empty. */
function blankMagic(_: string, indent: string, command: string): string {
  return indent + "_".padEnd(command.length);
}
