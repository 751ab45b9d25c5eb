import type { Node } from "@vscode/tree-sitter-wasm";
import type { Document } from "../../core/document";
import { codeOf } from "..";
import { allOf, type CommentStyle, sameEncoding } from "../insertion";
import { ancestorsOf, sameTree } from "../sameTree";

export function rubyComments(): CommentStyle[] {
  const keepsTree = sameTree("ruby", { codeOf, allows: (comment) => !isInBackticks(comment) });
  return [{ marks: ["#"], check: allOf(sameEncoding(encodingLines), keepsTree) }];
}

function encodingLines({ text }: Document): number[] {
  return text.startsWith("#!") ? [1, 2] : [1];
}

function isInBackticks(comment: Node): boolean {
  return ancestorsOf(comment).some(({ type }) => type === "subshell");
}
