// Well-kept code: every finding in it is taken for noise.
import { dialectOf } from "../../src/languages";
import { isTestFile } from "../../src/program/testFiles";
import { printTable } from "../print";
import { describeAlarm, type Scan } from "./scan";

export function measureNoise({ documents, alarms }: Scan, isVerbose: boolean): void {
  const parsed = documents.filter((document) => dialectOf(document) && !isTestFile(document.path));
  const lines = parsed.reduce((sum, { lineCount }) => sum + lineCount, 0);
  const noise = Object.entries(alarms).map(([tool, found]) => {
    return [tool, found.filter(({ path, isMediumOrAbove }) => isMediumOrAbove && !isTestFile(path))] as const;
  });
  printTable(
    ["Tool", "Parsed lines outside tests", "Findings of medium severity or above", "Per 10,000 lines"],
    noise.map(([tool, found]) => [tool, lines, found.length, ((10_000 * found.length) / lines).toFixed(1)]),
  );
  for (const alarm of isVerbose ? noise[0][1] : []) console.log(describeAlarm(alarm));
}
