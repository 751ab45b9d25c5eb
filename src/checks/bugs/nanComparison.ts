import type { CodeCheck } from "../check";
import type { Language } from "../../languages";
import { binaryOf, EQUAL, UNEQUAL } from "../tree/expressions";

export const nanComparison: CodeCheck = {
  name: "nan-comparison",
  category: "bugs",
  severity: "high",
  title: "A value is compared with NaN",
  description: "NaN equals nothing, not even itself, so a test for it with `==` or `!=` always has the same result.",
  advice: "Use the language's own test for NaN.",
  skipsTypeScript: true,
  skipsTests: true,
  on: ["binary"],
  find(node, source) {
    const binary = binaryOf(source, node);
    if (!binary || node.tokens.some((token) => token.startsWith("is"))) return;
    const isEqual = EQUAL.test(binary.operator);
    if (!isEqual && !UNEQUAL.test(binary.operator)) return;
    const { nan, test } = SPELLINGS[source.language];
    const [constant, value] = nan.test(binary.left.text) ? [binary.left, binary.right] : [binary.right, binary.left];
    if (!nan.test(constant.text)) return;
    const negation = source.language === "python" ? "not " : "!";
    const call = test?.(value.text, constant.text.split(".")[0] ?? "");
    return {
      at: node,
      explanation: `${source.show(node)} is always ${isEqual ? "false" : "true"}, even when the value is NaN.`,
      replacement: call && (isEqual ? call : negation + call),
    };
  },
};

const SPELLINGS: Record<Language, { nan: RegExp; test?: (value: string, module: string) => string | undefined }> = {
  javascript: { nan: /^(Number\.)?NaN$/, test: (value) => `Number.isNaN(${value})` },
  python: {
    nan: /^(math|np|numpy)\.(nan|NaN)$|^float\(["']nan["']\)$/i,
    test: (value, module) => (module.startsWith("float") ? undefined : `${module}.isnan(${value})`),
  },
  java: { nan: /^(Double|Float)\.NaN$/, test: (value, module) => `${module}.isNaN(${value})` },
  go: { nan: /^math\.NaN\(\)$/, test: (value) => `math.IsNaN(${value})` },
  php: { nan: /^\\?NAN$/, test: (value) => `is_nan(${value})` },
  csharp: { nan: /^(double|float|Double|Single)\.NaN$/, test: (value, module) => `${module}.IsNaN(${value})` },
  ruby: { nan: /^Float::NAN$/ },
};
