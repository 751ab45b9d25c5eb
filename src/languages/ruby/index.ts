import { posix } from "node:path";
import type { Expression, Module, Statement } from "../ir";
import type { FrontEnd, Importer, ProjectLayout } from "../language";
import type { SyntaxNode } from "../syntax";
import { assign, call, evaluate, name } from "../build";
import { routeConstraints, ROUTES_FILE } from "./routes";
import { foldersAbove } from "../folders";
import { expression } from "./expressions";
import { type Finish, MAIN, RubyLowering } from "./scope";
import { statement, statements } from "./statements";
import { erbCode, isTemplate, TEMPLATE, VIEW, viewFiles } from "./views";

class Descent extends RubyLowering {
  expression(node: SyntaxNode | undefined): Expression {
    return expression(this, node);
  }

  statement(node: SyntaxNode | undefined, finish?: Finish): Statement[] {
    return statement(this, node, finish);
  }

  statements(nodes: SyntaxNode[], finish?: Finish): Statement[] {
    return statements(this, nodes, finish);
  }
}

export const ruby: FrontEnd = {
  grammars: { ".rb": "ruby", ".rake": "ruby", ".ru": "ruby", ".erb": "ruby" },
  interpreter: { program: /\bj?ruby[\d.]*\b/, grammar: "ruby" },
  codeOf: (text, path) => (isTemplate(path) ? erbCode(text) : text),
  lower: (root, path) => (isTemplate(path) ? lowerTemplate(root, path) : lowerProgram(root, path)),
  importCandidates,
  isProjectImport: (specifier) => specifier.startsWith("./"),
  providedName: /(?:\b(?:class|module)\s+(?:\w*::)*|^[ \t]*(?=[A-Z]\w*[ \t]*=))(\w+)/gm,
  lineComment: /^#(?!!)/,
  calling: { gathersKeywords: true },
};

/** Outside any class, `self` is an object whose methods are those that this file and the files it requires define there. */
function lowerProgram(root: SyntaxNode, path: string): Module {
  const lowering = new Descent(root, path);
  const body = statements(lowering, root.children);
  const main = assign(root, name(root, MAIN), { kind: "class", definition: lowering.owner.definition });
  return lowering.module(root, [
    evaluate(assign(root, name(root, "self"), { ...call(root, main, []), isNew: true })),
    ...body,
    ...(ROUTES_FILE.test(path) ? routeConstraints(lowering, root) : []),
  ]);
}

/** A template is a method of whatever renders it. */
function lowerTemplate(root: SyntaxNode, path: string): Module {
  const lowering = new Descent(root, path);
  const definition = lowering.function(root, () => {
    return {
      name: TEMPLATE,
      parameters: [],
      receiver: "self",
      isPrivate: true,
      body: statements(lowering, root.children),
    };
  });
  return lowering.module(root, [evaluate(assign(root, name(root, TEMPLATE), { kind: "function", definition }))]);
}

const AUTOLOADED = /(^|\/)(lib|app\/\w+(\/concerns)?)\/$/;

function importCandidates(specifier: string, { path }: Importer, project: ProjectLayout): string[] {
  if (specifier.startsWith("./")) return [posix.join(posix.dirname(path), specifier)];
  if (specifier.startsWith(VIEW)) {
    return foldersAbove(path).flatMap((folder) => viewFiles(specifier).map((file) => posix.join(folder, file)));
  }
  // `Admin::UserList` is loaded from `admin/user_list.rb`.
  const file = `${specifier
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, "_")
    .toLowerCase()
    .replaceAll(".", "/")}.rb`;
  const namesakes = project.filesNamed(posix.basename(file));
  const autoloaded = namesakes.filter((found) => found.endsWith(file) && AUTOLOADED.test(found.slice(0, -file.length)));
  // Between several, the file that says that it defines the constant and lies nearest is chosen later.
  return autoloaded.length === 1 && /[a-z]/.test(specifier.split(".").at(-1) ?? "") ? autoloaded : [];
}
