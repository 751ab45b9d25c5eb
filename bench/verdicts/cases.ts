import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { RULE_IDS, RULES } from "../../src/rules/catalog";
import { Document } from "../../src/core/document";
import { compareText } from "../../src/core/text";
import { withoutComments } from "../../src/findings/fingerprint";
import type { FindingDraft } from "../../src/findings/report";

export interface Case {
  document: Document;
  draft: FindingDraft;
  isReal: boolean;
}

interface Label {
  name: string;
  isReal: boolean;
  cwe: number;
}

const HANDLER = "public void doPost";
const SOURCE = /request\s*\.get(?:Parameter|Header|Cookies|QueryString)/;
const SINKS: Record<number, RegExp> = {
  22: /new java\.io\.File\w*\(|Paths\.get\(/,
  78: /\.exec\(|\.command\(|new ProcessBuilder\(\w/,
  79: /\.getWriter\(\)\s*\.(?:print|format|write)|\bout\.write\(/,
  89: /\.(?:execute\w*|prepare\w+|query\w*|batchUpdate|addBatch)\(/,
};
/** It gets the request's data, or something safe. The sink follows it. */
const DECIDING_VARIABLE = "String bar";
/** These move the code that decides a case to where a trace of two steps does not lead. */
const HELPERS = /doSomething\(|SeparateClassRequest/;
const MAX_LINES_APART = 24;

/**
 * A scanner's report on each case, as one that only matches patterns would make it: the request is read here, and
 * something dangerous is called there. Real and false reports look alike, however good Assay's own analysis is.
 * The order is fixed, takes each weakness in turn, and alternates real and false, so that any even number is balanced.
 */
export async function sampleCases(corpus: string, size: number): Promise<Case[]> {
  const labels = await readLabels(corpus);
  const groups = Object.keys(SINKS).flatMap((cwe) =>
    [true, false].map((isReal) => labels.filter((label) => label.cwe === Number(cwe) && label.isReal === isReal)),
  );
  const cases: Case[] = [];
  while (cases.length < size) {
    const label = groups[cases.length % groups.length]?.pop();
    if (!label) throw new Error(`The corpus has enough cases for a balanced sample of ${cases.length} only.`);
    const found = await caseFor(corpus, label);
    if (found) cases.push(found);
  }
  return cases;
}

async function readLabels(corpus: string): Promise<Label[]> {
  const table = await readFile(join(corpus, "expectedresults-1.2.csv"), "utf8");
  const hash = ({ name }: Label) => createHash("sha256").update(name).digest("hex");
  return [...table.matchAll(/^(\w+),\w+,(true|false),(\d+)/gm)]
    .map(([, name = "", isReal, cwe]) => ({ name, isReal: isReal === "true", cwe: Number(cwe) }))
    .sort((a, b) => compareText(hash(a), hash(b)));
}

async function caseFor(corpus: string, { name, isReal, cwe }: Label): Promise<Case | undefined> {
  const text = await readFile(join(corpus, "src/main/java/org/owasp/benchmark/testcode", `${name}.java`), "utf8");
  const document = new Document(`${name}.java`, withoutComments(text.slice(text.indexOf(HANDLER))));
  const source = document.text.search(SOURCE);
  const decision = document.text.indexOf(DECIDING_VARIABLE, source);
  const sink = document.text.slice(decision).search(SINKS[cwe] ?? "");
  const rule = RULE_IDS.find((id) => RULES[id].cwe === cwe);
  if (source < 0 || decision < 0 || sink < 0 || !rule || HELPERS.test(document.text)) return undefined;

  const statementAt = (offset: number) =>
    document.locate(document.lineStart(document.lineAt(offset)), document.text.indexOf(";", offset));
  const location = statementAt(decision + sink);
  const trace = [statementAt(source), location];
  if (location.line - document.lineAt(source) > MAX_LINES_APART) return undefined;
  const { title, category, severity, harm } = RULES[rule];
  const explanation = `Request data may get here unchecked. ${harm}`;
  const finding = { rule, title, category, severity, cwe, explanation, location };
  return { document, isReal, draft: { ...finding, trace, confidence: "medium", origin: "imported" } };
}
