import { count } from "../../core/text";
import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { binaryOf, calleeOf, invocationOf, isLiteral } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { variableOf } from "../tree/variables";

export const formatMismatch: CodeCheck = {
  name: "format-mismatch",
  category: "bugs",
  severity: "medium",
  title: "A text's placeholders do not fit its values",
  description: `A format string has more placeholders than it is given values, or fewer. Or a string holds a
placeholder for a local variable and is not one that fills it in: it lacks the backticks in JavaScript, or the \`f\` in
Python.`,
  advice: "Give one value for each placeholder, in a kind of string that fills them in.",
  languages: ["javascript", "python", "java", "php", "csharp"],
  skipsTests: true,
  on: ["call", "binary", "string"],
  find(node, source) {
    if (source.is(node, "string")) return unfilled(source, node);
    const { template, values, countIn } = formattingOf(source, node) ?? {};
    if (!template || !values || !isLiteral(source, template) || !source.is(template, "string")) return;
    const wanted = values.some((value) => source.is(source.unwrap(value), "spread", "pair"))
      ? undefined
      : countIn?.(template.text);
    // In Java and C#, one array may stand for all the values.
    const mayBeArray = values.length === 1 && /^(java|csharp)$/.test(source.language) && !isLiteral(source, values[0]);
    if (wanted === undefined || wanted === values.length || (mayBeArray && wanted > 1)) return;
    const explanation = `The text has places for ${count(wanted, "value")}, and is given ${values.length}.`;
    return { at: source.firstLineOf(template), explanation };
  },
};

interface Formatting {
  template?: SyntaxNode;
  values: SyntaxNode[];
  /** Nothing, where the placeholders name or reorder their values. */
  countIn(text: string): number | undefined;
}

function formattingOf(source: SourceTree, node: SyntaxNode): Formatting | undefined {
  const binary = binaryOf(source, node);
  if (binary?.operator === "%" && binary.right.type === "tuple") {
    return { template: binary.left, values: binary.right.children, countIn: percentSigns };
  }
  const call = invocationOf(source, node);
  if (!call) return undefined;
  if (source.language === "python") {
    return call.name === "format"
      ? { template: source.unwrap(call.receiver), values: call.arguments, countIn: braces }
      : undefined;
  }
  const [template, ...values] = call.arguments.map((argument) => source.unwrap(argument));
  const callee = calleeOf(call);
  if (source.language === "csharp")
    return /^[sS]tring\.Format$/.test(callee) ? { template, values, countIn: braces } : undefined;
  const formats =
    source.language === "php"
      ? /^s?printf$/
      : source.language === "java" && /^(String\.format|System\.(out|err)\.printf)$/;
  return formats && formats.test(callee) ? { template, values, countIn: percentSigns } : undefined;
}

function percentSigns(text: string): number | undefined {
  const specifiers = text.replace(/%%|%n/g, "").match(/%[^a-zA-Z%]*[a-zA-Z]?/g) ?? [];
  return specifiers.every((specifier) => /^%[-+#0,]*\d*(\.\d+)?[a-zA-Z]$/.test(specifier))
    ? specifiers.length
    : undefined;
}

function braces(text: string): number | undefined {
  const fields = text.replaceAll("{{", "").match(/\{[^{}]*\}?/g) ?? [];
  if (fields.every((field) => /^\{([:!][^{}]*)?\}$/.test(field))) return fields.length;
  const positions = fields.map((field) => Number(/^\{(\d+)([,:!.[][^{}]*)?\}$/.exec(field)?.[1]));
  return positions.some(Number.isNaN) ? undefined : Math.max(...positions) + 1;
}

function unfilled(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const { text } = node;
  const isPython = source.language === "python";
  if (node.type !== "string" || !/^["']/.test(text) || !(isPython || source.language === "javascript"))
    return undefined;
  const names = Array.from(
    text.matchAll(isPython ? /(?<![{$])\{(\w+)[\w.]*\}/g : /\$\{(\w+)[\w.]*\}/g),
    ([, name]) => name,
  );
  if (names.length === 0 || !names.every((name) => source.is(variableOf(source, node, name)?.scope, "function")))
    return;
  // Anywhere else the text may be a template that other code fills in.
  const taker = source.parentOf(node)?.role === "arguments" ? source.parentOf(source.parentOf(node)) : undefined;
  const call = invocationOf(source, taker);
  const isShown = call && /^(print|console\.\w+|log(ger|ging)?\.\w+|\w*(Error|Exception))$/.test(calleeOf(call));
  if (!isShown || call.arguments.length > 1) return undefined;
  const hasEscapes = /[`\\]|^("""|'{3})/.test(text) || text.split("{").length - 1 > names.length;
  return {
    at: node,
    explanation: `Nothing fills in the placeholder, so the text is shown with its braces and without \`${names[0]}\`.`,
    replacement: hasEscapes ? undefined : isPython ? `f${text}` : `\`${text.slice(1, -1)}\``,
  };
}
