// npm run bench:applications -- [--gate COMMITS] CHECKOUT...    docs/benchmarks.md says what is measured.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { counts } from "../../src/findings/grades";
import { findingsOf } from "../../src/findings/order";
import { measureScan } from "../measureScan";
import { printTable } from "../print";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { gate: { type: "string" } } });

const git = (root: string, ...args: string[]) =>
  execFileSync("git", ["-C", root, ...args], { encoding: "utf8" }).trim();
const nameOf = (root: string) => `${basename(resolve(root))} \`${git(root, "rev-parse", "--short=10", "HEAD")}\``;

function scanRow(root: string) {
  const { envelope, seconds, megabytes } = measureScan(root);
  if (!envelope.ok) return [nameOf(root), seconds.toFixed(1), envelope.message];
  const { status, analyzed, gaps } = envelope.data.coverage;
  const filesWith = (kind: string) => new Set(gaps.filter((gap) => gap.kind === kind).map(({ path }) => path)).size;
  const found = findingsOf(envelope.data).filter(counts).length;
  const blind = ["cutShort", "syntax", "noRules"].map(filesWith);
  return [nameOf(root), seconds.toFixed(1), status, megabytes, analyzed.length, found, ...blind];
}

/** Each commit on the first-parent line is compared with the one before it. */
function gateRow(root: string, amount: string) {
  const commits = git(root, "rev-list", "--first-parent", `--max-count=${amount}`, "HEAD").split("\n");
  const runs = commits.map((commit) => {
    const run = measureScan(root, ".", `--changes=${commit}~1...${commit}`, "--fail-on=high");
    if (run.status !== 0) console.error(`${basename(root)} ${commit.slice(0, 10)}: exit ${run.status}`);
    return run;
  });
  const median = runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[Math.floor(runs.length / 2)];
  return [
    nameOf(root),
    ...[0, 1, 2].map((status) => runs.filter((run) => run.status === status).length),
    median.toFixed(1),
  ];
}

if (positionals.length === 0 || !positionals.every((root) => existsSync(root))) {
  console.error("Usage: npm run bench:applications -- [--gate COMMITS] CHECKOUT...");
  process.exit(2);
}
if (values.gate) {
  const rows = positionals.map((root) => gateRow(root, values.gate));
  printTable(["Application", "Exit 0", "Exit 1", "Exit 2", "Median seconds"], rows);
} else {
  const gaps = ["Cut short", "Syntax", "No rules"];
  printTable(["Application", "Seconds", "Status", "MB", "Files", "Findings", ...gaps], positionals.map(scanRow));
}
