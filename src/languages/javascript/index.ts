import { posix } from "node:path";
import type { Module } from "../ir";
import type { FrontEnd } from "../language";
import type { SyntaxNode } from "../syntax";
import { assign, evaluate, member, name } from "../build";
import { Lowering } from "../lowering";
import { MARKUP_FILE, scriptBlocks } from "./scriptBlocks";
import { statements } from "./statements";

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
  importCandidates: (specifier, importer) =>
    isRelative(specifier) ? moduleFiles(posix.join(posix.dirname(importer.path), specifier)) : [],
  isProjectImport: (specifier) => (isRelative(specifier) || /^[@~#]\//.test(specifier)) && !ASSET.test(specifier),
};

/** The files that Node, TypeScript and bundlers try for a path. */
export function moduleFiles(path: string): string[] {
  const folder = path.replace(/\/$/, "");
  const stem = folder.replace(/\.([cm]?[jt]sx?|vue|svelte)$/, "");
  return [
    ...(stem === folder ? [] : [folder]),
    ...EXTENSIONS.map((extension) => stem + extension),
    ...EXTENSIONS.map((extension) => posix.join(folder, `index${extension}`)),
  ];
}

const EXTENSIONS = [".ts", ".js", ".tsx", ".jsx", ".mts", ".mjs", ".cts", ".cjs"];
const ASSET = /\.(json|s?css|less|sass|svg|png|jpe?g|gif|webp|ico|html|md|ya?ml|wasm|node|vue|svelte)(\?.*)?$/i;

function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** Both module systems become CommonJS: an `export` writes to `exports`. */
function lower(root: SyntaxNode): Module {
  const lowering = new Lowering();
  const at = { start: 0, end: 0 };
  const exports = member(at, name(at, "module"), "exports");
  const prologue = [
    assign(at, name(at, "module"), { kind: "object", entries: [] }),
    assign(at, name(at, "exports"), assign(at, exports, { kind: "object", entries: [] })),
    assign(at, name(at, "this"), name(at, "exports")),
  ];
  return lowering.module([...prologue.map(evaluate), ...statements(lowering, root.children)], exports);
}
