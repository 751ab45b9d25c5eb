// npm run bench:applications -- [--edits N | --gate COMMITS] CHECKOUT...    docs/benchmarks.md says what is measured.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { counts } from "../../src/findings/grades";
import { findingsOf } from "../../src/findings/order";
import { measureScan } from "../measureScan";
import { printTable } from "../print";
import { measureApplication, median } from "./measureApplication";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { gate: { type: "string" }, edits: { type: "string", default: "3" } },
});

const git = (root: string, ...args: string[]) =>
  execFileSync("git", ["-C", root, ...args], { encoding: "utf8" }).trim();
const nameOf = (root: string) => `${basename(resolve(root))} \`${git(root, "rev-parse", "--short=10", "HEAD")}\``;

type Measured = Awaited<ReturnType<typeof measureApplication>>;

function coldCells({ floorSeconds, cold: { envelope, seconds, cpuSeconds, megabytes } }: Measured) {
  const times = [floorSeconds, seconds, cpuSeconds, seconds / floorSeconds].map((figure) => figure.toFixed(1));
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
  for (const root of positionals) results.push([nameOf(root), await measureApplication(root, Number(values.edits))]);
  const times = ["Bare parsing, s", "Cold scan, s", "CPU, s", "Times parsing"];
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
  console.error("Usage: npm run bench:applications -- [--edits N | --gate COMMITS] CHECKOUT...");
  process.exit(2);
}
if (values.gate) {
  const rows = positionals.map((root) => gateRow(root, values.gate));
  printTable(["Application", "Exit 0", "Exit 1", "Exit 2", "Median seconds"], rows);
} else {
  void printScans();
}
