import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import type { Language } from "../../languages";
import { binaryOf, calleeOf, type WrittenCall, invocationOf } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { isDiscarded, isTried } from "../tree/statements";
import { classOf, variableOf } from "../tree/variables";

export const discardedResult: CodeCheck = {
  name: "discarded-result",
  category: "bugs",
  severity: "medium",
  title: "A result is thrown away",
  description: `A statement compares two values, or calls something that only gives a new value, and nothing takes
the result. Code inside a \`try\`, and what a notebook's cell shows, is left alone.`,
  advice: "Assign, return or test the result.",
  skipsTests: true,
  on: ["call", "binary"],
  find(node, source) {
    if (!isDiscarded(source, node) || isTried(source, node)) return;
    if (/^[=!]==?$/.test(binaryOf(source, node)?.operator ?? "") && !/\.should\b/.test(node.text)) {
      return { at: node, explanation: `${source.show(node)} compares, and nothing uses the answer.` };
    }
    const call = invocationOf(source, node);
    if (!call || !isPure(source, node, call)) return;
    const isReassignable = source.is(call.receiver, "name") && REASSIGNS_FREELY.has(source.language);
    return {
      at: node,
      explanation: `${source.show(node)} gives a new value and changes nothing, so this statement has no effect.`,
      replacement: isReassignable && call.name !== "split" ? `${call.receiverText} = ${node.text}` : undefined,
    };
  },
};

const REASSIGNS_FREELY = new Set<Language>(["python", "ruby"]);

/** Only names that hardly any class uses for a method with an effect. */
const PURE_CALLEES: Record<Language, RegExp> = {
  javascript:
    /\.(trim(Start|End)?|to(Lower|Upper)Case|pad(Start|End)|substring|toFixed|toSorted|toReversed|concat)$|^Math\.(?!random)/,
  python:
    /\.([lr]?strip|upper|lower|capitalize|casefold|removeprefix|removesuffix|zfill)$|^(sorted|reversed|abs|round)$/,
  java: /\.(to(Lower|Upper)Case|substring)$|^Math\.(abs|min|max|round|floor|ceil|pow|sqrt)$|^String\.format$/,
  go: /^strings\.(Trim\w*|To(Lower|Upper)|Replace(All)?)$|^fmt\.Sprint(f|ln)?$/,
  php: /^([lr]?trim|strto(lower|upper)|substr|array_(merge|unique|reverse|slice|values)|htmlspecialchars|sprintf)$/,
  csharp:
    /\.(Trim(Start|End)|To(Lower|Upper)(Invariant)?|Substring|Pad(Left|Right)|OrderBy(Descending)?)$|^Math\.(?!DivRem)/,
  ruby: /\.([lr]?strip|upcase|downcase|capitalize|chomp|uniq)$/,
};

const IMMUTABLE_CLASS = /^([sS]tring|Big(Decimal|Integer)|Local(Date|Time|DateTime)|ZonedDateTime|Instant|DateTime)$/;
const DERIVES =
  /^(trim|strip|replace|concat|add|subtract|multiply|divide|negate|setScale|plus|minus|with|insert|remove)/i;

function isPure(source: SourceTree, node: SyntaxNode, call: WrittenCall): boolean {
  const { name, receiver, receiverText } = call;
  if (source.description.self.test(receiverText ?? "") || node.field("block")) return false;
  // To lower a window of Tk moves it.
  if (name === "lower" && /\btkinter\b/.test(source.root.text)) return false;
  // The file gives the name a meaning of its own.
  const isRedefined = () =>
    source.nodes.some((part) => source.is(part, "function") && part.field("name")?.text === name) ||
    (receiverText === undefined && variableOf(source, node, name) !== undefined);
  if (PURE_CALLEES[source.language].test(calleeOf(call))) return !isRedefined() && !/\.\w*[cC]allback/.test(node.text);
  if (source.language === "java" || source.language === "csharp") {
    return DERIVES.test(name) && IMMUTABLE_CLASS.test(classOf(source, receiver) ?? "");
  }
  const takesTwoStrings = call.arguments.length === 2 && call.arguments.every((part) => source.is(part, "string"));
  return (
    /^(replace|replaceAll|gsub)$/.test(name) && takesTwoStrings && receiverText !== undefined && receiverText !== "os"
  );
}
