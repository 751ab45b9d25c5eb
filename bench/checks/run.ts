// Usage: npm run bench:checks -- FOLDER... [--list]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { count, oneLine, shorten } from "../../src/core/text";
import { AnalysisIndex } from "../../src/host/index/analysisIndex";
import { inspect } from "../../src/host/inspect";
import { confirmSuspicions } from "../../src/host/inspectSuspicions";
import { withPool } from "../../src/host/workers/pool";
import { readSources } from "../../src/workspace/walk";
import { Workspace } from "../../src/workspace/workspace";

async function measure(folder: string, listsFindings: boolean): Promise<void> {
  const { signal } = new AbortController();
  const workspace = await Workspace.open({ folders: [{ absolutePath: resolve(folder) }] });
  const { documents } = await readSources(workspace, await workspace.resolve("."), signal);
  const started = performance.now();
  const index = new AnalysisIndex();
  const { inspections, skipped, confirmed } = await withPool(signal, async (pool) => {
    const inspected = await inspect(documents, signal, { keeps: "facts", index, pool });
    return {
      ...inspected,
      confirmed: await confirmSuspicions(inspected.inspections, { workspace, index, pool, signal }),
    };
  });
  const seconds = (performance.now() - started) / 1000;

  const lines = inspections.reduce((sum, { document }) => sum + document.lineCount, 0);
  const drafts = [...inspections, confirmed].flatMap((results) => results.drafts);
  const size = `${count(inspections.length, "file")}, ${count(lines, "line")}, ${skipped.length} skipped`;
  console.log(`${folder}: ${size}, ${count(drafts.length, "finding")}, ${seconds.toFixed(1)} s`);
  for (const rule of [...new Set(drafts.map((draft) => draft.rule))].sort()) {
    const found = drafts.filter((draft) => draft.rule === rule);
    console.log(`  ${rule}: ${found.length}`);
    for (const { location, trace = [] } of listsFindings ? found : []) {
      const from = trace.map(({ path, line }) => `  from ${path}:${line}`).join("");
      console.log(`    ${location?.path}:${location?.line}  ${shorten(oneLine(location?.quote ?? ""), 100)}${from}`);
    }
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: "boolean" } } });
  if (positionals.length === 0) throw new Error("Name a folder: npm run bench:checks -- FOLDER... [--list]");
  for (const folder of positionals) await measure(folder, values.list ?? false);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
