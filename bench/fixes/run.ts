// Usage: npm run bench:fixes -- FOLDER... [--list]
// Of the findings whose weakness has a fix without a model in their language: how many get one, and why the rest do not.
import { parseArgs } from "node:util";
import { oneLine, shorten } from "../../src/core/text";
import { counts } from "../../src/findings/grades";
import { mechanicalFix } from "../../src/fix/mechanical";
import { percent, printTable } from "../print";
import { analyzeFolder } from "../security/scan";

interface Attempt {
  rule: string;
  place: string;
  refusal?: string;
}

async function attemptsIn(folder: string): Promise<Attempt[]> {
  const { documents, drafts } = await analyzeFolder(folder);
  const attempts: Attempt[] = [];
  for (const draft of drafts.filter(counts)) {
    const { rule, location } = draft;
    const document = documents.find(({ path }) => path === location?.path);
    if (!document || !location) continue;
    const [start, end] = document.offsetsOf(location);
    const outcome = await mechanicalFix(draft, document, { start, end });
    const place = `${folder}/${location.path}:${location.line} ${shorten(oneLine(location.quote), 100)}`;
    if (outcome) attempts.push({ rule, place, refusal: typeof outcome === "string" ? outcome : undefined });
  }
  return attempts;
}

function printTables(attempts: Attempt[]): void {
  const row = (name: string, some: Attempt[]) => {
    const refused = some.filter(({ refusal }) => refusal).length;
    return [name, some.length, some.length - refused, refused, percent(refused / some.length)];
  };
  const ofRule = (name: string) => attempts.filter(({ rule }) => rule === name);
  const rules = [...new Set(attempts.map(({ rule }) => rule))].sort();
  printTable(
    ["Rule", "Findings", "Rewritten", "Refused", "Share refused"],
    [...rules.map((rule) => row(rule, ofRule(rule))), row("All", attempts)],
  );
  const reasonsFor = (rule: string) => {
    const reasons = ofRule(rule).flatMap(({ refusal }) => refusal ?? []);
    return [...new Set(reasons)].map((reason) => [rule, reason, reasons.filter((other) => other === reason).length]);
  };
  printTable(["Rule", "Refused because", "Findings"], rules.flatMap(reasonsFor));
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: "boolean" } } });
  if (positionals.length === 0) throw new Error("Name a folder: npm run bench:fixes -- FOLDER... [--list]");
  const attempts: Attempt[] = [];
  for (const folder of positionals) attempts.push(...(await attemptsIn(folder)));
  printTables(attempts);
  for (const { place, refusal } of values.list ? attempts : []) console.log(`${place}\n  ${refusal ?? "rewritten"}`);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
