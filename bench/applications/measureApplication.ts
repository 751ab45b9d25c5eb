import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parsingSeconds } from "../bareParsing";
import { cloneForEditing } from "../clone";
import { measureIndexedScan, measureScan } from "../measureScan";
import { runSemgrep, type Semgrep } from "../security/semgrep";
import { oneLineEdits } from "./oneLineEdits";

const REPEATS = 3;
const CHANGES = "--changes=uncommitted";

/** Works in a temporary clone, with an index of its own. */
export async function measureApplication(checkout: string, editCount: number, semgrep?: Semgrep) {
  const folder = mkdtempSync(join(tmpdir(), "assay-bench-"));
  const [root, home] = [join(folder, "clone"), join(folder, "home")];
  try {
    const documents = await cloneForEditing(checkout, root);
    const floorSeconds = await parsingSeconds(documents);

    const cold = measureScan(root);
    const semgrepSeconds = semgrep && runSemgrep(semgrep, root, documents).seconds;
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
      semgrepSeconds,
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
