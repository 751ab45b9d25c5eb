import type { Node } from "@vscode/tree-sitter-wasm";
import type { CommentStyle } from "../insertion";
import { sameTree } from "../sameTree";

export function goComments(): CommentStyle[] {
  return [{ marks: ["//"], check: sameTree("go", { allows: (comment) => !isCode(comment) }) }];
}

/** The comment above `import "C"` is C code. */
function isCode(comment: Node): boolean {
  let next = comment.nextNamedSibling;
  while (next?.type === "comment") next = next.nextNamedSibling;
  return /^(?:import\s*\(?\s*)?"C"/.test(next?.text ?? "");
}
