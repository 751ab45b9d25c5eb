import type { Location } from "../core/document";
import { oneLine, shorten } from "../core/text";
import { categoryOfWeaknesses } from "./cwe";
import type { FindingDraft, Severity } from "./report";
import type { SarifResult, SarifRule } from "./sarifLog";

const SEVERITY_OF_LEVEL = new Map<string, Severity>([
  ["error", "high"],
  ["note", "low"],
  ["none", "info"],
]);

interface Placed {
  tool: string;
  location: Location;
  trace: Location[];
  /** Masks the tool's own words, which may repeat a secret. */
  hide: (text: string) => Promise<string>;
}

/** Another tool's result in Assay's terms. */
export async function toDraft(
  result: SarifResult,
  rule: SarifRule,
  { tool, location, trace, hide }: Placed,
): Promise<FindingDraft> {
  const tags = [...(result.properties?.tags ?? []), ...(rule.properties?.tags ?? [])];
  const cwes = tags.flatMap((tag) => /\bcwe-(\d{1,5})\b/i.exec(tag)?.[1] ?? []).map(Number);
  const explanation = await hide(messageOf(result, rule) || rule.id);
  const description = rule.shortDescription?.text;
  // Semgrep's description only repeats the rule's id.
  const title = description && !description.includes(rule.id) ? await hide(description) : explanation.split(/\.\s/)[0];
  return {
    category: categoryOfWeaknesses(cwes),
    rule: `${rulePrefixOf(tool)}${asWord(rule.id)}`,
    title: shorten(oneLine(title ?? ""), 120),
    explanation: shorten(explanation, 2000),
    severity: severityOf(result, rule),
    confidence: "medium",
    origin: "imported",
    location,
    cwe: cwes[0],
    trace: trace.length > 1 ? trace : undefined,
  };
}

/** What the rules of all of a tool's findings begin with. */
export function rulePrefixOf(tool: string): string {
  return `${asWord(shorten(oneLine(tool), 60).split(" ")[0] ?? "").toLowerCase()}/`;
}

function asWord(text: string): string {
  return shorten(text, 200).replace(/[^\w./@-]+/g, "-");
}

export function messageOf({ message }: SarifResult, rule: SarifRule): string {
  const template = message?.text ?? rule.messageStrings?.[message?.id ?? ""]?.text ?? rule.fullDescription?.text ?? "";
  return template
    .replace(/\{(\d+)\}/g, (placeholder, position: string) => message?.arguments?.[Number(position)] ?? placeholder)
    .replace(/\[([^[\]]*)\]\(\d+\)/g, "$1")
    .trim();
}

/** The bands of `security-severity` are those of CVSS. */
function severityOf(result: SarifResult, rule: SarifRule): Severity {
  const score = result.properties?.["security-severity"] ?? rule.properties?.["security-severity"];
  if (score) return score >= 9 ? "critical" : score >= 7 ? "high" : score >= 4 ? "medium" : "low";
  return SEVERITY_OF_LEVEL.get(result.level ?? rule.defaultConfiguration?.level ?? "warning") ?? "medium";
}
