// npm run bench:editor                   measures the installed assay.vsix in code-server, on a generated project
// npm run bench:editor -- CHECKOUT...    times only saves, in a clone of each
// npm run bench:editor -- --branches     times only switches between two branches with 5,000 findings each
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { startCodeServer } from "../../scripts/setup/codeServer.mjs";
import { runExtensionTests } from "../../scripts/setup/extensionTests.mjs";
import { findFreePort } from "../../scripts/setup/processes.mjs";
import { prepareProfile } from "../../scripts/setup/profile.mjs";
import { cloneForEditing } from "../clone";
import { printTable } from "../print";
import { writeBranches } from "./branches";
import { flawedSaves } from "./flawedSaves";
import type { branchSwitches, Figures } from "./probe";
import { writeProject } from "./project";

const VSIX = resolve("assay.vsix");
const STARTS = 3;
const DEADLINE_MS = 30 * 60_000;

async function main(folder: string): Promise<void> {
  const probe = join(folder, "probe");
  mkdirSync(probe);
  const manifest = { name: "probe", publisher: "bench", version: "1.0.0", engines: { vscode: "*" }, main: "index.js" };
  writeFileSync(join(probe, "package.json"), JSON.stringify({ ...manifest, activationEvents: [] }));
  const bundle = { bundle: true, platform: "node" as const, external: ["vscode"] };
  await build({ ...bundle, entryPoints: ["bench/editor/probe.ts"], outfile: join(probe, "index.js") });

  const checkouts = process.argv.slice(2);
  if (checkouts.includes("--branches")) return measureBranches(folder);
  if (checkouts.length > 0) return measureApplications(folder, checkouts);
  const size = writeProject(join(folder, "project"));
  const runs: Figures[] = [];
  // Only the last goes on beyond activation.
  for (let start = 1; start <= STARTS; start += 1)
    runs.push(await measure(folder, "project", { ASSAY_BENCH_ONLY: start < STARTS ? "activation" : "" }));
  print(runs, size);
}

async function measureBranches(folder: string): Promise<void> {
  writeBranches(join(folder, "branches"));
  const switches: Awaited<ReturnType<typeof branchSwitches>> = await measure(folder, "branches", {
    ASSAY_BENCH_ONLY: "branches",
  });
  printTable(
    ["Findings", "Until they show", "Longest block of the extension host", "Its longest run of processor time"],
    switches.map(({ problems, durationMs, longestBlockMs, longestTurnMs }) => [
      problems,
      ...[durationMs, longestBlockMs, longestTurnMs].map((time) => `${Math.round(time)} ms`),
    ]),
  );
}

async function measureApplications(folder: string, checkouts: string[]): Promise<void> {
  const rows = [];
  for (const checkout of checkouts) {
    const name = basename(resolve(checkout));
    const saves = flawedSaves(await cloneForEditing(checkout, join(folder, name)));
    const times: number[][] = await measure(folder, name, { ASSAY_BENCH_SAVES: JSON.stringify(saves) });
    for (const [position, { path }] of saves.entries()) console.error(`${path}: ${times[position].map(Math.round)}`);
    rows.push([name, spread(times.map(([first]) => first)), spread(times.flatMap((each) => each.slice(1)))]);
  }
  printTable(["Application", "The first save in a file", "Later saves"], rows);
}

/** Each start has a fresh profile, and no index. */
async function measure(folder: string, project: string, options: Record<string, string>) {
  const home = mkdtempSync(join(folder, "start"));
  const resultFile = join(home, "result.json");
  const profile = prepareProfile(join(home, "profile"), {
    "assay.model": "none",
    "files.autoSave": "off",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
  });
  const env = {
    OLLAMA_HOST: `127.0.0.1:${await findFreePort()}`,
    ASSAY_BENCH_RESULT_FILE: resultFile,
    XDG_CACHE_HOME: join(home, "cache"),
    XDG_STATE_HOME: join(home, "state"),
    ...options,
  };
  const server = await startCodeServer({ profile, vsix: VSIX, env });
  try {
    const log: string[] = [];
    const status = await runExtensionTests({
      server,
      workspace: join(folder, project),
      extensionFolder: join(folder, "probe"),
      testsFile: join(folder, "probe", "index.js"),
      deadlineMs: DEADLINE_MS,
      onLog: (args: unknown[]) => log.push(args.join(" ")),
    });
    if (status !== 0) throw new Error(log.slice(-5).join("\n"));
    return JSON.parse(readFileSync(resultFile, "utf8"));
  } finally {
    await server.stop();
  }
}

function spread(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, from ${sorted[0]} to ${sorted.at(-1)} (${times.length} saves)`;
}

function print(runs: Figures[], { files, lines }: { files: number; lines: number }): void {
  const { savedLines, firstOpenMs, flawMs, bugMs, scans, memory } = runs.at(-1)!.work!;
  const each = (times: number[]) => `${times.map(Math.round).join(", ")} ms`;
  const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;
  console.log(`${files} files, ${lines} lines. The saved file has ${savedLines} lines.\n`);
  printTable(
    ["What", "Measured"],
    [
      [
        "Activation: loading + calling + waiting",
        runs.map(({ activationMs }) => `${activationMs.join(" + ")} ms`).join(", "),
      ],
      ["From there to the first command's answer", each(runs.flatMap(({ readyMs }) => readyMs ?? []))],
      ["A parser is loaded by then", runs.some(({ hasParser }) => hasParser) ? "yes" : "no"],
      ["First file opened, to its findings", each([firstOpenMs])],
      ["Save, to a new security finding", spread(flawMs)],
      ["Save, to a new review finding", spread(bugMs)],
      [`Folder scan (${scans[0]?.problems} findings)`, each(scans.map(({ durationMs }) => durationMs))],
      ["Longest block of the extension host during it", each(scans.map(({ longestBlockMs }) => longestBlockMs))],
      ["Its longest run of processor time during it", each(scans.map(({ longestTurnMs }) => longestTurnMs))],
      ["assay.vsix", megabytes(statSync(VSIX).size)],
    ],
  );
  printTable(
    ["Scans", "Extension host's heap", "Whole process, with its threads"],
    memory.map(({ scans, heapUsed, rss }) => [scans, megabytes(heapUsed), megabytes(rss)]),
  );
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), "assay-bench-")));
void main(folder).finally(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
