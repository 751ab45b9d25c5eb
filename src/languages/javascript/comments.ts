import type { Node } from "@vscode/tree-sitter-wasm";
import type { Document } from "../../core/document";
import { dialectOf } from "..";
import type { CommentStyle, InsertionCheck } from "../insertion";
import { sameTree } from "../sameTree";

const JSX_TEXT = /^(?:jsx_text|html_character_reference)$/;
const NODE_TYPES = { codeInString: "template_substitution", wrapper: "jsx_expression" };

export function javascriptComments(document: Document): CommentStyle[] {
  const grammar = dialectOf(document)?.grammar ?? "javascript";
  return [
    { marks: ["//"], check: inScript(grammar) },
    { marks: ["{/*", "*/}"], check: jsxChild(grammar) },
  ];
}

export function inScript(grammar: string, code?: (document: Document) => string): InsertionCheck {
  return sameTree(grammar, { ...NODE_TYPES, codeOf: code, allows: (comment) => !isAmongJsxChildren(comment) });
}

/** JSX joins two lines of text with a blank, which a comment between them takes away. */
function jsxChild(grammar: string): InsertionCheck {
  const isText = (node: Node | null) => node !== null && JSX_TEXT.test(node.type) && node.text.trim() !== "";
  const partsText = ({ previousSibling, nextSibling }: Node) => isText(previousSibling) && isText(nextSibling);
  return sameTree(grammar, { ...NODE_TYPES, allows: (comment) => isAmongJsxChildren(comment) && !partsText(comment) });
}

function isAmongJsxChildren({ parent }: Node): boolean {
  return parent?.type === "jsx_element";
}
