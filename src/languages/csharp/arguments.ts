import type { Argument } from "../ir";
import type { SyntaxNode } from "../syntax";
import { name, typed } from "../build";
import type { CSharpLowering } from "./scope";

export function argumentsOf(lowering: CSharpLowering, holder: SyntaxNode | undefined): Argument[] {
  return (holder?.childrenOfType("argument") ?? []).map((argument) => {
    const written = argument.children.find(({ role }) => role !== "name");
    const value = written ? lowering.expression(written) : lowering.self(argument);
    // Written in place, an interpolated string can reach the method with its values still apart from its text.
    const type =
      written?.type === "interpolated_string_expression"
        ? name(written, lowering.mayUseEfCore ? "FormattableString.Core" : "FormattableString")
        : undefined;
    const isOutput = (argument.tokens.includes("out") && written?.text !== "_") || undefined;
    return { name: argument.field("name")?.text, value: typed(type, value), isOutput };
  });
}
