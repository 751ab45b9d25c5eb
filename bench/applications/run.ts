// npm run bench:applications -- [options] CHECKOUT...    docs/benchmarks.md says what is measured.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { counts } from "../../src/findings/grades";
import { findingsOf } from "../../src/findings/order";
import { measureScan } from "../measureScan";
import { printTable } from "../print";
import { measureApplication, median } from "./measureApplication";

const USAGE = `Usage: npm run bench:applications -- [options] CHECKOUT...
  --edits N             how many one-line changes to time (3)
  --semgrep-rules DIR   also time Semgrep, given a checkout of semgrep/semgrep-rules
  --semgrep PROGRAM     where Semgrep is, if not on the PATH
  --gate COMMITS        instead, run the gate on each of the last commits`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    gate: { type: "string" },
    edits: { type: "string", default: "3" },
    "semgrep-rules": { type: "string" },
    semgrep: { type: "string", default: "semgrep" },
  },
});
const semgrep = values["semgrep-rules"] && { program: values.semgrep, rules: resolve(values["semgrep-rules"]) };

const git = (root: string, ...args: string[]) =>
  execFileSync("git", ["-C", root, ...args], { encoding: "utf8" }).trim();
const nameOf = (root: string) => `${basename(resolve(root))} \`${git(root, "rev-parse", "--short=10", "HEAD")}\``;

type Measured = Awaited<ReturnType<typeof measureApplication>>;

function coldCells({ floorSeconds, semgrepSeconds, cold: { envelope, seconds, megabytes } }: Measured) {
  const besideSemgrep = semgrepSeconds ? [semgrepSeconds, semgrepSeconds / seconds] : [];
  const times = [seconds, floorSeconds, seconds / floorSeconds, ...besideSemgrep].map((figure) => figure.toFixed(1));
  if (!envelope.ok) return [...times, megabytes, envelope.message];
  const { status, analyzed, gaps } = envelope.data.coverage;
  const filesWith = (kind: string) => new Set(gaps.filter((gap) => gap.kind === kind).map(({ path }) => path)).size;
  const found = findingsOf(envelope.data).filter(counts).length;
  return [...times, megabytes, status, analyzed.length, found, ...["cutShort", "syntax", "noRules"].map(filesWith)];
}

function indexCells({
  cold,
  repeatedCpuSeconds,
  changesCpuSeconds,
  unindexedChangesCpuSeconds,
  isSameAsCold,
}: Measured) {
  const besideCold = (seconds: number) => `${seconds.toFixed(2)} (${(seconds / cold.cpuSeconds).toFixed(2)})`;
  const later = [repeatedCpuSeconds, changesCpuSeconds, unindexedChangesCpuSeconds].map(besideCold);
  return [cold.cpuSeconds.toFixed(1), ...later, isSameAsCold ? "yes" : "NO"];
}

async function printScans(): Promise<void> {
  const results: [string, Measured][] = [];
  for (const root of positionals) {
    console.error(`Measuring ${nameOf(root)}`);
    results.push([nameOf(root), await measureApplication(root, Number(values.edits), semgrep)]);
  }
  const times = ["Cold scan, s", "Bare parsing, s", "Times that", ...(semgrep ? ["Semgrep, s", "Times as fast"] : [])];
  printTable(
    ["Application", ...times, "MB", "Status", "Files", "Findings", "Cut short", "Syntax", "No rules"],
    results.map(([name, measured]) => [name, ...coldCells(measured)]),
  );
  console.log("CPU seconds with git's, and in brackets the share of a cold scan:\n");
  printTable(
    ["Application", "Cold", "Repeated", "One-line change", "The same, no index", "Same report as cold"],
    results.map(([name, measured]) => [name, ...indexCells(measured)]),
  );
  if (results.some(([, { isSameAsCold }]) => !isSameAsCold)) process.exitCode = 1;
}

/** Each commit on the first-parent line is compared with the one before it. */
function gateRow(root: string, amount: string) {
  const commits = git(root, "rev-list", "--first-parent", `--max-count=${amount}`, "HEAD").split("\n");
  const runs = commits.map((commit) => {
    const run = measureScan(root, ".", `--changes=${commit}~1...${commit}`, "--fail-on=high");
    if (run.status !== 0) console.error(`${basename(root)} ${commit.slice(0, 10)}: exit ${run.status}`);
    return run;
  });
  return [
    nameOf(root),
    ...[0, 1, 2].map((status) => runs.filter((run) => run.status === status).length),
    median(runs.map(({ seconds }) => seconds)).toFixed(1),
  ];
}

if (!/^[1-9]\d*$/.test(values.edits) || positionals.length === 0 || !positionals.every((root) => existsSync(root))) {
  console.error(USAGE);
  process.exit(2);
}
if (values.gate) {
  const rows = positionals.map((root) => gateRow(root, values.gate));
  printTable(["Application", "Exit 0", "Exit 1", "Exit 2", "Median seconds"], rows);
} else {
  void printScans();
}
