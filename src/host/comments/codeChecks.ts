// What each language that has a grammar asks beyond an unchanged tree.
import type { Node } from "@vscode/tree-sitter-wasm";
import { codeOf, dialectOf } from "../../languages";
import type { Document } from "../../core/document";
import { allOf, type Check, sameIf } from "./insertion";
import { ancestorsOf, sameTree, withTree } from "./treeCheck";

const ENCODING = /^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;
const PYTHON_CELL_MAGIC = /^%%(?:time|timeit|capture|prun)\b/;
const JSX_TEXT = /^(?:jsx_text|html_character_reference)$/;
const SHELL_BLOCK =
  /^(?:program|compound_statement|do_group|(?:if|case|while)_statement|(?:elif|else)_clause|case_item|subshell|list|pipeline|array|command_substitution|function_definition)$/;
const SHELL_WORD = /^(?:\(\(|`|\$\(\()/;

export function script(grammar: string, code?: (document: Document) => string): Check {
  return sameTree(grammar, { codeOf: code, allows: (comment) => !isAmongJsxChildren(comment) });
}

/** JSX joins two lines of text with a blank, which a comment between them takes away. */
export function jsxChild(grammar: string): Check {
  const isText = (node: Node | null) => node !== null && JSX_TEXT.test(node.type) && node.text.trim() !== "";
  const partsText = ({ previousSibling, nextSibling }: Node) => isText(previousSibling) && isText(nextSibling);
  return sameTree(grammar, { allows: (comment) => isAmongJsxChildren(comment) && !partsText(comment) });
}

export function python(): Check {
  const isPython: Check = ({ before }) => {
    const text = before.text.trimStart();
    return text.startsWith("%%") && !PYTHON_CELL_MAGIC.test(text) ? "unreadable" : "same";
  };
  return allOf(isPython, sameEncoding, sameTree("python", { codeOf }));
}

export function ruby(): Check {
  const isInBackticks = (comment: Node) => ancestorsOf(comment).some(({ type }) => type === "subshell");
  return allOf(sameEncoding, sameTree("ruby", { codeOf, allows: (comment) => !isInBackticks(comment) }));
}

/** The comment above `import "C"` is C code. */
export function go(): Check {
  const isCode = (comment: Node) => {
    let next = comment.nextNamedSibling;
    while (next?.type === "comment") next = next.nextNamedSibling;
    return /^(?:import\s*\(?\s*)?"C"/.test(next?.text ?? "");
  };
  return sameTree("go", { allows: (comment) => !isCode(comment) });
}

export function shell(): Check {
  const isAmongCommands = (comment: Node) =>
    SHELL_BLOCK.test(comment.parent?.type ?? "") && !ancestorsOf(comment).some(({ text }) => SHELL_WORD.test(text));
  return sameTree("bash", { allows: isAmongCommands });
}

/** The grammar also takes a comment at the start of the text after `?>`, where PHP prints it. */
export function insidePhpTags(): Check {
  const allows = ({ tree, startIndex }: Node) => lastPhpTag(tree.rootNode, startIndex)?.type === "php_tag";
  return sameTree("php", { codeOf, allows });
}

/** PHP drops the line break after `?>`, so tags that hold only a comment print nothing. They are an empty statement. */
export const outsidePhpTags: Check = ({ before, start }) =>
  withTree("php", before.text, (root) => {
    if (root.hasError) return "unreadable";
    const mustBeFirst = root.descendantsOfType(["declare_statement", "namespace_definition"]);
    const precedesFirstCase = (block: Node | null) =>
      block && block.startIndex < start && start <= (block.namedChildren.find(isCase)?.startIndex ?? block.endIndex);
    return sameIf(
      lastPhpTag(root, start)?.type !== "php_tag" &&
        mustBeFirst.every((statement) => statement && statement.startIndex < start) &&
        !root.descendantsOfType("switch_block").some(precedesFirstCase),
    );
  });

export function grammarOf(document: Document): string {
  return dialectOf(document)?.grammar ?? "javascript";
}

/** An encoding is named in the first two lines, and in Ruby only on the first that is no `#!` line. */
const sameEncoding: Check = ({ before, after }) => {
  const encodingOf = (document: Document) => {
    const isFirstOnly = dialectOf(document)?.language === "ruby" && !document.text.startsWith("#!");
    return (isFirstOnly ? [1] : [1, 2]).flatMap((line) => ENCODING.exec(document.lineText(line))?.[1] ?? [])[0];
  };
  return sameIf(encodingOf(before) === encodingOf(after));
};

function lastPhpTag(root: Node, before: number): Node | null | undefined {
  return root.descendantsOfType(["php_tag", "php_end_tag", "?>"]).findLast((tag) => tag && tag.startIndex < before);
}

function isCase(node: Node | null): boolean {
  return node?.type === "case_statement" || node?.type === "default_statement";
}

function isAmongJsxChildren({ parent }: Node): boolean {
  return parent?.type === "jsx_element";
}
