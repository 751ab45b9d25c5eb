import type { Argument, Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { member } from "../build";
import { knownName, plainText } from "./knownText";
import type { PhpLowering } from "./scope";

export function argumentsOf(lowering: PhpLowering, node: SyntaxNode, callbackAt?: number): Argument[] {
  return (node.childOfType("arguments")?.childrenOfType("argument") ?? []).map((argument, position) => {
    const written = argument.children.at(-1);
    const value = (position === callbackAt && callback(lowering, written)) || lowering.expression(written);
    if (written?.type === "variadic_unpacking") return { value, spread: "items" };
    return { value, name: argument.field("name")?.text };
  });
}

export function callback(lowering: PhpLowering, node: SyntaxNode | undefined): Expression | undefined {
  const known = node && knownName(lowering, node);
  if (known) return lowering.symbol(node, "function", `\\${known}`);
  if (node?.type !== "array_creation_expression") return undefined;
  const [holder, method] = node.children.map(({ children }) => children[0]);
  const [className, methodText] = [plainText(holder), plainText(method)];
  if (!methodText) return undefined;
  const object = className ? lowering.symbol(node, "class", `\\${className}`) : lowering.expression(holder);
  return member(node, object, methodText);
}
