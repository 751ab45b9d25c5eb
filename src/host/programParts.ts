import { groupBy } from "../core/groupBy";
import { TEST_THRIFT } from "../flow/limits";
import type { EncodedProgram } from "./analysisJobs";

type File = Omit<EncodedProgram["files"][number], "encoded">;

export interface ProgramPart {
  /** The same from one version of the code to the next. */
  name: string;
  files: File[];
}

/**
 * Splits a program into parts that can be analysed side by side, costliest first: each language apart, and its tests
 * apart from the code that they test, which they must not change. A part also holds the files that its own import.
 */
export function partsOf(files: readonly File[]): ProgramPart[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const groups = groupBy(files, ({ language, isTest }) => (isTest ? `${language} tests` : language));
  const parts = Array.from(groups, ([name, own]): ProgramPart => {
    const needed = new Set(own);
    for (const { links } of needed) {
      for (const [, path] of links) needed.add(byPath.get(path) ?? own[0]);
    }
    const members = new Set(own);
    const all = files.filter((file) => needed.has(file));
    return { name, files: all.map((file) => (members.has(file) ? file : { ...file, isTarget: false })) };
  });
  return parts.filter((part) => part.files.some(({ isTarget }) => isTarget)).sort((a, b) => costOf(b) - costOf(a));
}

/** Tests are followed only a little way, and the files that they import are only loaded. */
function costOf({ files }: ProgramPart): number {
  return sizeOf(files.filter(({ isTarget, isTest }) => isTarget && !isTest)) + sizeOf(files) / TEST_THRIFT;
}

export function sizeOf(files: readonly File[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
