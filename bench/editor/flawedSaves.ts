import fc from "fast-check";
import type { Document } from "../../src/core/document";
import { isTestFile } from "../../src/program/testFiles";

export interface FlawedSaves {
  path: string;
  /** Each is added to the end of the file and saved, and has a `code-injection` on its last line. */
  additions: string[];
}

const SEED = 1;
const FILES = 12;
/** The first only shows that the file has been analysed once. */
const SAVES_IN_A_FILE = 3;

const FLAWS: [RegExp, (save: number) => string][] = [
  [/(?<!\.d)\.[jt]sx?$/, (save) => `\nfunction added${save}() { return eval(location.hash + ${save}); }`],
  [/\.py$/, (save) => `\nimport flask\ndef added${save}(): return eval(flask.request.args["a${save}"])`],
];

/** In random JavaScript, TypeScript and Python files that are no tests. */
export function flawedSaves(documents: readonly Document[]): FlawedSaves[] {
  const candidates = documents.flatMap(({ path }) => {
    const flaw = FLAWS.find(([ending]) => ending.test(path))?.[1];
    if (!flaw || isTestFile(path)) return [];
    return { path, additions: Array.from({ length: SAVES_IN_A_FILE }, (_, save) => flaw(save)) };
  });
  const length = Math.min(FILES, candidates.length);
  const chosen = fc.shuffledSubarray(candidates, { minLength: length, maxLength: length });
  return fc.sample(chosen, { seed: SEED, numRuns: 1 })[0];
}
