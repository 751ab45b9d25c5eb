import type { Expression, Module, Statement } from "../ir";
import type { FrontEnd } from "../language";
import type { SyntaxNode } from "../syntax";
import { assign, evaluate, member, name } from "../build";
import { Lowering } from "../lowering";
import { calling } from "./calling";
import { isTypeName, typeOf } from "./definitions";
import { expression } from "./expressions";
import { importCandidates, isProjectImport } from "./importPaths";
import { MODULE_ENDINGS } from "./moduleFiles";
import { MANIFEST } from "./packageAliases";
import { MARKUP_FILE, scriptBlocks } from "./scriptBlocks";
import { hasServerDirective, markExportedActions } from "./serverActions";
import { statement, statements } from "./statements";

class Descent extends Lowering {
  expression(node: SyntaxNode | undefined): Expression {
    return expression(this, node);
  }

  statement(node: SyntaxNode | undefined): Statement[] {
    return statement(this, node);
  }
}

export const javascript: FrontEnd = {
  grammars: {
    ".js": "javascript",
    ".jsx": "javascript",
    ".mjs": "javascript",
    ".cjs": "javascript",
    ".ts": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
    ".tsx": "tsx",
    ".vue": "typescript",
    ".svelte": "typescript",
  },
  embedded: { extensions: [".html", ".htm"], marker: /<script\b[^<>]*>\s*[^<\s]/i, grammar: "javascript" },
  codeOf: (text, path) => (MARKUP_FILE.test(path) ? scriptBlocks(text, path) : text),
  interpreter: { program: /\b(node|nodejs|ts-node|tsx|deno|bun|zx)\b/, grammar: "typescript" },
  lower,
  importCandidates,
  packageMark: "package.json",
  manifestPaths: (_, listed) => listed.filter((path) => MANIFEST.test(path)),
  isProjectImport,
  lineComment: /^\/\//,
  calling,
  fileModules: { endings: MODULE_ENDINGS, defaultExport: "default" },
};

/** Both module systems become CommonJS: an `export` writes to `exports`. */
function lower(root: SyntaxNode): Module {
  const lowering = new Descent();
  const at = { start: 0, end: 0 };
  const exports = member(at, name(at, "module"), "exports");
  const prologue = [
    assign(at, name(at, "module"), { kind: "object", entries: [] }),
    assign(at, name(at, "exports"), assign(at, exports, { kind: "object", entries: [] })),
    assign(at, name(at, "this"), name(at, "exports")),
  ];
  lowering.mentionTypes(root, isTypeName, typeOf);
  const body = statements(lowering, root.children);
  if (hasServerDirective(root)) markExportedActions(body);
  return lowering.module(root, [...prologue.map(evaluate), ...body], exports);
}
