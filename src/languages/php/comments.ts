import type { Node } from "@vscode/tree-sitter-wasm";
import { codeOf } from "..";
import { type CommentStyle, type InsertionCheck, sameIf } from "../insertion";
import { sameTree } from "../sameTree";

export function phpComments(): CommentStyle[] {
  return [
    { marks: ["//"], check: insidePhpTags() },
    { marks: ["<?php /*", "*/ ?>"], check: outsidePhpTags, isFlushLeft: true },
  ];
}

/** The grammar also takes a comment at the start of the text after `?>`, where PHP prints it. */
export function insidePhpTags(): InsertionCheck {
  const allows = ({ tree, startIndex }: Node) => lastPhpTag(tree.rootNode, startIndex)?.type === "php_tag";
  return sameTree("php", { codeOf, allows });
}

/** PHP drops the line break after `?>`, so tags that hold only a comment print nothing. They are an empty statement. */
const outsidePhpTags: InsertionCheck = ({ before, start, withTree }) =>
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

function lastPhpTag(root: Node, before: number): Node | null | undefined {
  return root.descendantsOfType(["php_tag", "php_end_tag", "?>"]).findLast((tag) => tag && tag.startIndex < before);
}

function isCase(node: Node | null): boolean {
  return node?.type === "case_statement" || node?.type === "default_statement";
}
