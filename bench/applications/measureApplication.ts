import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readSources } from "../../src/workspace/walk";
import { Workspace } from "../../src/workspace/workspace";
import { parsingSeconds } from "../bareParsing";
import { measureIndexedScan, measureScan } from "../measureScan";
import { oneLineEdits } from "./oneLineEdits";

const REPEATS = 3;
const CHANGES = "--changes=uncommitted";

/** Works in a temporary clone, with an index of its own. */
export async function measureApplication(checkout: string, editCount: number) {
  const folder = mkdtempSync(join(tmpdir(), "assay-bench-"));
  const [root, home] = [join(folder, "clone"), join(folder, "home")];
  try {
    execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", resolve(checkout), root]);
    execFileSync("git", ["-C", root, "read-tree", "HEAD"]);
    // It goes on past a file whose content a partial checkout lacks.
    spawnSync("git", ["-C", root, "checkout-index", "--all", "--index"]);
    const workspace = await Workspace.open({ folders: [{ absolutePath: root }] });
    const { documents } = await readSources(workspace, await workspace.resolve("."), new AbortController().signal);
    const floorSeconds = await parsingSeconds(documents);

    const cold = measureScan(root);
    const first = measureIndexedScan(root, home);
    const repeated = Array.from({ length: REPEATS }, () => measureIndexedScan(root, home));
    // Until then git compares the text of every file that is as young as its own index.
    spawnSync("git", ["-C", root, "update-index", "--refresh", "--force-write-index"]);
    const changes = (await oneLineEdits(documents, editCount)).map(({ path, text }) => {
      const original = readFileSync(join(root, path));
      writeFileSync(join(root, path), text);
      const runs = { indexed: measureIndexedScan(root, home, CHANGES), unindexed: measureScan(root, ".", CHANGES) };
      writeFileSync(join(root, path), original);
      return runs;
    });
    const pairs = [...[first, ...repeated].map((indexed) => ({ indexed, unindexed: cold })), ...changes];
    return {
      floorSeconds,
      cold,
      repeatedCpuSeconds: median(repeated.map(({ cpuSeconds }) => cpuSeconds)),
      changesCpuSeconds: median(changes.map(({ indexed }) => indexed.cpuSeconds)),
      unindexedChangesCpuSeconds: median(changes.map(({ unindexed }) => unindexed.cpuSeconds)),
      isSameAsCold: pairs.every(({ indexed, unindexed }) =>
        isDeepStrictEqual(indexed.envelope.data, unindexed.envelope.data),
      ),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}
