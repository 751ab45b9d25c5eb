import type { Document } from "../../src/core/document";
import { parsingSeconds } from "../bareParsing";
import { measureScan } from "../measureScan";
import { printTable } from "../print";
import { runSemgrep, type Semgrep, WITH_TESTS } from "./semgrep";

const RUNS = 3;

export async function measureSpeed(folder: string, documents: Document[], semgrep?: Semgrep): Promise<void> {
  const floor = await parsingSeconds(documents);
  const { envelope, seconds, cpuSeconds, megabytes } = medianRun(() => measureScan(folder));
  if (!envelope.ok) throw new Error(envelope.message);
  printTable(
    ["Assay", "Files", "CPU time", "Peak memory", "Bare parsing, one thread", "Times that floor"],
    [
      [
        `${seconds.toFixed(2)} s`,
        documents.length,
        `${cpuSeconds.toFixed(1)} s`,
        `${megabytes} MB`,
        `${floor.toFixed(2)} s`,
        (seconds / floor).toFixed(1),
      ],
    ],
  );
  if (!semgrep) return;
  const rows = Object.entries({ "As it comes": [], "With tests": [WITH_TESTS] }).map(([name, flags]) => {
    const peer = runSemgrep(semgrep, folder, documents, ...flags);
    return [name, peer.files, `${peer.seconds.toFixed(1)} s`, (peer.seconds / seconds).toFixed(1)];
  });
  printTable(["Semgrep", "Files", "Time", "Times Assay's"], rows);
}

function medianRun<Run extends { seconds: number }>(run: () => Run): Run {
  return Array.from({ length: RUNS }, run).sort((a, b) => a.seconds - b.seconds)[Math.floor(RUNS / 2)];
}
