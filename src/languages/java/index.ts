import { posix } from "node:path";
import type { Expression, Statement } from "../ir";
import type { FrontEnd, Importer } from "../language";
import type { SyntaxNode } from "../syntax";
import { isTypeName, typeOf } from "./definitions";
import { expression } from "./expressions";
import { JavaLowering } from "./scope";
import { statement } from "./statements";
import { isDescriptor, readDescriptor, WEB_XML } from "./webXml";

const UNTRANSLATED_PROPERTIES = /(?<!_[a-z]{2}(_[A-Z]{2})?)\.properties$/;
const PROPERTY = /^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(.*)$/gm;

class Descent extends JavaLowering {
  expression(node: SyntaxNode | undefined): Expression {
    return expression(this, node);
  }

  statement(node: SyntaxNode | undefined): Statement[] {
    return statement(this, node);
  }
}

export const java: FrontEnd = {
  grammars: { ".java": "java" },
  lower(root) {
    const lowering = new Descent(root);
    const body = statement(lowering, root);
    lowering.mentionTypes(root, isTypeName, (node) => typeOf(lowering, node));
    return lowering.module(root, body);
  },
  importCandidates,
  // A qualified name does not say whether the class is the project's or a library's.
  isProjectImport: () => false,
  providedName: /\b(?:class|interface|enum|record)\s+(?=([\w$]+))/g,
  lineComment: /^\/\//,
  settings: {
    file: new RegExp(`${UNTRANSLATED_PROPERTIES.source}|${WEB_XML.source}`),
    read: (text) => (isDescriptor(text) ? readDescriptor(text) : readProperties(text)),
  },
};

/** The importer's own package tells where its source root lies. */
function importCandidates(specifier: string, importer: Importer): string[] {
  const packageDepth = (importer.provides[0]?.split(".").length ?? 1) - 1;
  const sourceRoot = posix.join(posix.dirname(importer.path), "../".repeat(packageDepth));
  const roots = new Set([sourceRoot, sourceRoot.replace("src/test/", "src/main/")]);
  return [...roots].map((root) => `${posix.join(root, ...specifier.split("."))}.java`);
}

function readProperties(text: string): [string, string][] {
  return Array.from(text.matchAll(PROPERTY), ([, key = "", value = ""]) => [key, value.trim()]);
}
