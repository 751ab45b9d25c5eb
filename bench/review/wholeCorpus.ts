import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { counts } from "../../src/findings/grades";
import type { Finding } from "../../src/findings/report";
import { type ServiceContext, toReport } from "../../src/investigate/service";
import { CHECK_PAIRS } from "../../src/review/check/pairs";
import { runCheck } from "../../src/review/check/runCheck";
import { examine } from "../../src/review/review";
import { Workspace } from "../../src/workspace/workspace";
import { startScriptedOllama } from "../../test/support/scriptedOllama";
import { bugAmong, knowingModel } from "../../test/unit/review/knowingModel";
import type { Pair } from "./corpora";
import { bugsOf, linesOf, openModel } from "./reviewers";
import { accuracyOf } from "./summary";

const VERSIONS = ["buggy", "fixed"] as const;

/** Both versions of every pair, as one folder. What needs no real model is measured in one review of it. */
export async function layOut(pairs: Pair[], folder: string, base: ServiceContext): Promise<ServiceContext> {
  for (const [index, pair] of pairs.entries()) {
    for (const version of VERSIONS) {
      const path = join(folder, pathOf(pair, index, version));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, pair[version]);
    }
  }
  const workspace = await Workspace.open({ folders: [{ absolutePath: folder }] });
  const settings = { ...base.settings, folderMaxFiles: pairs.length * VERSIONS.length };
  return { ...base, workspace, settings, userOptions: { withoutSecurity: true } };
}

export async function measureAnalysis(pairs: Pair[], context: ServiceContext, listsFindings: boolean): Promise<string> {
  const startedAt = performance.now();
  const found = await findBugs(pairs, context);
  const seconds = (performance.now() - startedAt) / 1000;
  const list = found.flatMap(({ pair, ...findings }) =>
    VERSIONS.flatMap((version) =>
      findings[version].map(
        ({ rule, location }) => `  ${pair.id}, ${version}: ${rule} at ${location?.line}; the bug: ${pair.bugLines}`,
      ),
    ),
  );
  return [
    `Analysis alone, ${pairs.length} pairs in ${seconds.toFixed(1)} s: ${accuracy(found)}`,
    ...(listsFindings ? list : []),
  ].join("\n");
}

/** A test of the pipeline: does a bug that the model names reach the report, on its line? */
export async function testPipeline(pairs: Pair[], context: ServiceContext): Promise<string> {
  const byPath = new Map(pairs.map((pair, index) => [pathOf(pair, index, "buggy"), pair]));
  const knows = (prompt: string) => {
    const pair = byPath.get(/^(?:File|Part of) "(.+?)"/m.exec(prompt)?.[1] ?? "");
    const line = pair?.bugLines[0] ?? 0;
    return pair && prompt.includes(pair.buggy.split("\n")[line - 1] ?? "") ? { code: pair.buggy, line } : undefined;
  };
  const server = await startScriptedOllama({ reply: knowingModel(knows) });
  try {
    const model = await openModel("auto", server.url, context);
    const found = await findBugs(pairs, { ...context, model });
    server.reply = knowingModel(bugAmong(CHECK_PAIRS));
    const { summary } = await runCheck(model, context);
    return `A scripted server that knows each bug, ${pairs.length} pairs: ${accuracy(found)}\n  ${summary}`;
  } finally {
    await server.close();
  }
}

async function findBugs(pairs: Pair[], context: ServiceContext) {
  const results = await examine(
    { subject: { source: await context.workspace.resolve(".") }, effort: "quick" },
    context,
  );
  const bugs = bugsOf(toReport(results, context)).filter(counts);
  return pairs.map((pair, index) => {
    const [buggy = [], fixed = []] = VERSIONS.map((version) =>
      bugs.filter(({ location }) => location?.path === pathOf(pair, index, version)),
    );
    return { pair, buggy, fixed };
  });
}

function accuracy(found: { pair: Pair; buggy: Finding[]; fixed: Finding[] }[]): string {
  return accuracyOf(found.map(({ pair, buggy, fixed }) => ({ pair, buggy: linesOf(buggy), fixed: linesOf(fixed) })));
}

function pathOf({ filename }: Pair, index: number, version: string): string {
  return `${index}/${version}/${filename}`;
}
