// security-code-scan/security-code-scan keeps its samples in unit tests: a template, rows of values for it, and a call
// that says whether its authors expect a warning.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { SyntaxNode } from "../../../src/languages/syntax";
import { parse } from "../../../src/host/workers/parser";
import type { Sample } from "./measure";

export const SECURITY_CODE_SCAN_TESTS = "SecurityCodeScan.Test/Tests";

/** The test classes that are about one weakness in C# code. */
const WEAKNESSES: Record<string, number[]> = {
  AuthorizationAttributeAnalyzerTest: [284, 862],
  CsrfTokenAnalyzerTest: [352],
  InsecureCookieAnalyzerTest: [614, 1004],
  OutputCacheAnnotationAnalyzerTest: [524],
  RequestValidationAnalyzerTest: [79, 554],
  UnsafeDeserializationAnalyzerTests: [502],
  WeakCertificateValidationAnalyzerTest: [295],
  WeakCipherAnalyzerTest: [327],
  WeakCipherModeAnalyzerTest: [327],
  WeakHashingAnalyzerTest: [328],
  WeakPasswordValidatorPropertyAnalyzerTest: [521],
  WeakRandomAnalyzerTest: [330],
  XsltSettingsTest: [611],
  XssPreventionAnalyzerTest: [79],
  XxeAnalyzerTaintTest: [611],
  XxeAnalyzerTest: [611],
  "Password/HardcodedPasswordFieldTest": [798],
  "Password/HardcodedPasswordTest": [798],
  "Taint/CommandInjectionAnalyzerTest": [78],
  "Taint/CommandTextAnalyzerTest": [89],
  "Taint/EntryPointsTaintAnalyzerTest": [89],
  "Taint/LdapInjectionAnalyzerTest": [90],
  "Taint/LinqSqlInjectionAnalyzerTest": [89],
  "Taint/OpenRedirectAnalyzerTest": [601],
  "Taint/PathTraversalAnalyzerTest": [22],
  "Taint/SqlInjectionAnalyzerTest": [89],
  "Taint/UnsafeDeserializationTests": [502],
  "Taint/XPathInjectionAnalyzerTest": [643],
};

type Row = Map<string, SyntaxNode>;

export async function securityCodeScanSamples(corpus: string): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const [file, cwes] of Object.entries(WEAKNESSES)) {
    const { root } = await parse("c-sharp", readFileSync(join(corpus, SECURITY_CODE_SCAN_TESTS, `${file}.cs`), "utf8"));
    for (const test of descendants(root, "method_declaration").filter(({ text }) => !/\[Ignore\b/.test(text))) {
      const template = descendants(test, "variable_declarator").find(({ text }) => /^cSharpTest\b/.test(text));
      for (const [position, row] of template ? rowsOf(test).entries() : []) {
        const [text, isFlawed] = [stringOf(template.children[1], row), expectsWarning(test, row)];
        if (text === undefined || isFlawed === undefined) continue;
        const name = `${basename(file)}-${test.field("name").text}-${position}`;
        samples.push({ name, group: `CWE-${cwes[0]}`, cwes, isFlawed, files: { "Sample.cs": text } });
      }
    }
  }
  return samples;
}

function descendants(node: SyntaxNode, type: string): SyntaxNode[] {
  return node.type === type ? [node] : node.children.flatMap((child) => descendants(child, type));
}

function rowsOf(test: SyntaxNode): Row[] {
  const parameters = test.field("parameters").childrenOfType("parameter");
  const rows = descendants(test, "attribute").filter((attribute) => attribute.field("name").text === "DataRow");
  if (parameters.length === 0) return [new Map()];
  return rows.map((row) => {
    const values = descendants(row, "attribute_argument").map(({ children }) => children[0]);
    return new Map(parameters.map((parameter, position) => [parameter.field("name").text, values[position]]));
  });
}

/** Nothing if the test gives the scanner settings of its own, or its expectation takes more than a flag to work out. */
function expectsWarning(node: SyntaxNode, row: Row): boolean | undefined {
  if (node.type === "if_statement") {
    const flag = row.get(node.field("condition").text)?.text;
    const branch = flag === "true" ? node.field("consequence") : flag === "false" && node.field("alternative");
    return branch ? expectsWarning(branch, row) : undefined;
  }
  if (node.field("function")?.text !== "VerifyCSharpDiagnostic") {
    return node.children.map((child) => expectsWarning(child, row)).find((answer) => answer !== undefined);
  }
  const [, expected = "null", ...settings] = node.field("arguments").children.map(({ text }) => text);
  if (settings.length > 0 || expected === "null") return settings.length > 0 ? undefined : false;
  return /^(new ?\[\] *\{ *)?expected\w*\b[^?]*$/i.test(expected) ? true : undefined;
}

function stringOf(node: SyntaxNode | undefined, row: Row): string | undefined {
  switch (node?.type) {
    case "identifier":
      return stringOf(row.get(node.text), row);
    case "string_literal":
      return JSON.parse(node.text);
    case "verbatim_string_literal":
      return node.text.slice(2, -1).replaceAll('""', '"');
    case "interpolated_string_expression": {
      const parts = node.children.slice(1).map(({ type, text, children }) => {
        return type === "interpolation" ? stringOf(children[1], row) : text.replace(/(["{}])\1/g, "$1");
      });
      return parts.includes(undefined) ? undefined : parts.join("");
    }
    default:
      return undefined;
  }
}
