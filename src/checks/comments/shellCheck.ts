import type { Node } from "@vscode/tree-sitter-wasm";
import type { InsertionCheck } from "../../languages/insertion";
import { ancestorsOf, sameTree } from "../../languages/sameTree";

const SHELL_BLOCK =
  /^(?:program|compound_statement|do_group|(?:if|case|while)_statement|(?:elif|else)_clause|case_item|subshell|list|pipeline|array|command_substitution|function_definition)$/;
const SHELL_WORD = /^(?:\(\(|`|\$\(\()/;

export function shell(): InsertionCheck {
  const isAmongCommands = (comment: Node) =>
    SHELL_BLOCK.test(comment.parent?.type ?? "") && !ancestorsOf(comment).some(({ text }) => SHELL_WORD.test(text));
  return sameTree("bash", { allows: isAmongCommands });
}
