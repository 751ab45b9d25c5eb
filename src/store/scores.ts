import type { TrackedFile } from "./files";
import type { KeptReport, Part } from "./results";

export interface Score {
  report: KeptReport;
  isByModel: boolean;
  /** The file has another text than the one that was scored. */
  isOutdated: boolean;
}

/** The score that says most about a file's present text: a model's before one of code alone, a folder's before a file's. */
export function scoreOf(file: TrackedFile): Score | undefined {
  const merits = [
    ({ digest }: Part) => digest === file.digest,
    ({ source }: Part) => source === "model",
    ({ run }: Part) => run.kind === "folder",
  ];
  const [best] = file.partsInForce
    .filter(({ report }) => report)
    .sort((a, b) => merits.reduce((order, merit) => order || Number(merit(b)) - Number(merit(a)), 0));
  return (
    best?.report && { report: best.report, isByModel: best.source === "model", isOutdated: best.digest !== file.digest }
  );
}
