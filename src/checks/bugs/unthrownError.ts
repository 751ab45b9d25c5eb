import type { CodeCheck } from "../check";
import { calleeOf, invocationOf } from "../tree/expressions";
import { isDiscarded } from "../tree/statements";

export const unthrownError: CodeCheck = {
  name: "unthrown-error",
  category: "bugs",
  severity: "high",
  title: "An error is made but not thrown",
  description: "A statement creates an exception or an error value and drops it, so the code after it still runs.",
  advice: "Throw, raise or return the error.",
  skipsTests: true,
  on: ["new", "call"],
  find(node, source) {
    const call = invocationOf(source, node);
    if (!call) return;
    const { language } = source;
    const isNamedAsError = /^([A-Z]\w*)?(Error|Exception)$/.test(call.name);
    // Without `new`, only the name tells a class from a function such as `ReportError`.
    const isKnownClass = () =>
      BUILT_IN.test(call.name) || new RegExp(`class ${call.name}\\b|raise ${call.name}\\b`).test(source.root.text);
    const makesError = source.is(node, "new")
      ? isNamedAsError
      : language === "go"
        ? /^(errors\.New|fmt\.Errorf)$/.test(calleeOf(call))
        : /^(python|javascript)$/.test(language) && isNamedAsError && !call.receiverText && isKnownClass();
    const isLastOfRubyGuard =
      language === "ruby" && /_modifier$/.test(source.parentOf(node)?.type ?? "") && node.role === "body";
    if (!makesError || !isDiscarded(source, isLastOfRubyGuard ? (source.parentOf(node) ?? node) : node)) return;
    const keyword = language === "python" || language === "ruby" ? "raise" : "throw";
    return {
      at: node,
      explanation: `${source.show(node)} only creates the error. Nothing sees it, and the code carries on.`,
      replacement: language === "go" ? undefined : `${keyword} ${node.text}`,
    };
  },
};

const BUILT_IN =
  /^(Value|Type|Key|Index|Runtime|Range|Attribute|NotImplemented|Permission|FileNotFound|OS|IO|Assertion)?(Error|Exception)$/;
