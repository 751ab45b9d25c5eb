// What a type hint allows, for the frameworks that enforce it.
import { type Expression, TYPE_FORMS } from "../ir";
import type { SyntaxNode } from "../syntax";
import { callGlobal, NULL, UNKNOWN } from "../build";
import type { PythonLowering } from "./scope";

const FORMS: [written: RegExp, form: string][] = [
  [/(^|\.)Literal$/, TYPE_FORMS.choice],
  [/(^|\.)Annotated$/, TYPE_FORMS.annotated],
  [/(^|\.)(Union|Optional)$/, TYPE_FORMS.union],
  [/(^|\.)([lL]ist|[sS]et|frozenset|Sequence)$/, TYPE_FORMS.list],
];

/** Nothing for a hint that is only a name, which its type says all of. */
export function allowedBy(lowering: PythonLowering, hint: SyntaxNode | undefined): Expression | undefined {
  const written = hint?.type === "type" ? hint.children[0] : hint;
  if (!written || written.type === "identifier" || written.type === "attribute") return undefined;
  const isOptionalName = /^(Optional\[[\w.]+\]|[\w.]+ *\| *None)$/.test(written.text);
  return isOptionalName ? undefined : lowerHint(lowering, written);
}

/** A subscript that can only be a type, such as the value of an alias. */
export function isHint(subscript: SyntaxNode): boolean {
  const form = formOf(subscript);
  return form === TYPE_FORMS.choice || form === TYPE_FORMS.annotated;
}

export function lowerHint(lowering: PythonLowering, node: SyntaxNode | undefined): Expression {
  const inForm = (at: SyntaxNode, form: string, parts: SyntaxNode[]): Expression =>
    callGlobal(at, form, ...parts.map((part) => lowerHint(lowering, part)));
  switch (node?.type) {
    case "type":
      return lowerHint(lowering, node.children[0]);
    case "union_type":
    case "binary_operator":
      return inForm(node, TYPE_FORMS.union, node.children);
    case "generic_type":
    case "subscript": {
      const form = formOf(node);
      return form ? inForm(node, form, form === TYPE_FORMS.choice ? [] : typeArguments(node)) : UNKNOWN;
    }
    case "none":
      return NULL;
    case "identifier":
    case "attribute":
    case "call":
      return lowering.expression(node);
    default:
      return UNKNOWN;
  }
}

export function typeArguments(generic: SyntaxNode): SyntaxNode[] {
  return generic.childOfType("type_parameter")?.children ?? generic.fields("subscript");
}

function formOf(generic: SyntaxNode): string | undefined {
  const written = generic.children[0];
  const isName = written?.type === "identifier" || written?.type === "attribute";
  return isName ? FORMS.find(([name]) => name.test(written.text))?.[1] : undefined;
}
