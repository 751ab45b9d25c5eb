import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { namingOf } from "../tree/naming";
import { invocationOf, measuredBy } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { expressionOf, statementsOf } from "../tree/statements";
import { parameterListOf, parameterNamesOf, variableOf } from "../tree/variables";

export const endlessRecursion: CodeCheck = {
  name: "endless-recursion",
  category: "bugs",
  severity: "high",
  title: "A function calls itself without end",
  description: `A function calls itself with its own arguments before anything has changed, or a property reads
itself. Usually a smaller argument, a field, or another object's method of the same name was meant.`,
  advice: "Pass the argument, or use the field or the other function, that was meant.",
  skipsTests: true,
  on: ["function"],
  find(node, source) {
    const first = statementsOf(source, node.field("body")).find(
      (part) => !source.is(expressionOf(source, part), "string"),
    );
    if (!first || node.childOfType("explicit_interface_specifier")) return;
    const name = node.field("name")?.text;
    const opening = source.is(first, "return") ? source.unwrap(first.children[0]) : expressionOf(source, first);
    const value =
      opening?.text.includes(`${name}`) && !source.is(opening, "if", "binary", "ternary")
        ? opening
        : firstEffectOf(source, node);
    if (!value || !name || !value.text.includes(name)) return;
    const owner = namingOf(source, node)?.owner;
    const decorator = source.siblingOf(node, -1);
    const decoration = source.is(decorator, "decorator") ? decorator?.text : undefined;
    const problem = {
      at: value,
      explanation: `${source.show(value)} runs this same function again, until the stack overflows.`,
    };
    if (node.tokens.includes("get") || decoration === "@property") {
      return value.text === `${source.language === "python" ? "self" : "this"}.${name}` ? problem : undefined;
    }

    const call = invocationOf(source, value);
    if (call?.name !== name || decoration || source.is(value, "new")) return;
    const { self, hasImplicitReceiver } = source.description;
    const ownReceiver = node.field("receiver")?.children[0]?.field("name")?.text;
    const isMethod = owner !== undefined || node.type.startsWith("method");
    const callsItself =
      call.receiverText === undefined
        ? (!isMethod || hasImplicitReceiver) &&
          !source.is(variableOf(source, value, name)?.scope, "function") &&
          !value.text.startsWith("\\")
        : isMethod &&
          ((self.test(call.receiverText) && !call.receiverText.endsWith(".class")) ||
            call.receiverText === ownReceiver);
    const parameters = parameterListOf(node).flatMap((parameter) => parameterNamesOf(source, parameter));
    const own = parameters.map(({ text }) => text).filter((text) => !self.test(text));
    const isSameCall = own.join() === call.arguments.map(({ text }) => text).join() && !/<.*>\(/.test(value.text);
    return callsItself && isSameCall ? problem : undefined;
  },
};

/** Up to there, a second call with the same arguments takes the same path as the first. */
function firstEffectOf(source: SourceTree, definition: SyntaxNode): SyntaxNode | undefined {
  if (source.language === "ruby" || parameterListOf(definition).every(({ text }) => text === "self")) return undefined;
  return source.ownNodesOf(definition.field("body") ?? definition).find((part) => {
    if (source.is(part, "call")) return measuredBy(source, part) === undefined;
    const changes = source.is(part, "new", "declarator", "assignment", "update", "await", "yield");
    return (
      changes ||
      source.is(part, "while", "for", "forEach", "try") ||
      /^(del|delete|unset|with)\b/.test(part.tokens[0] ?? "")
    );
  });
}
