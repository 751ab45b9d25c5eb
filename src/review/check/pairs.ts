import { createHash } from "node:crypto";
import type { LineRange } from "../../workspace/target";
import { JAVA_SAMPLES } from "./samples/java";
import { PYTHON_SAMPLES } from "./samples/python";
import type { Sample } from "./samples/sample";
import { SCRIPT_SAMPLES } from "./samples/script";

export interface CheckPair {
  name: string;
  /** Changes with its code, so that a result for another release's pair is not resumed. */
  fingerprint: string;
  path: string;
  buggy: string;
  fixed: string;
  bugLines: LineRange;
}

/** The languages take turns, so a check that stops early has still met all of them. */
export const CHECK_PAIRS: readonly CheckPair[] = [SCRIPT_SAMPLES, PYTHON_SAMPLES, JAVA_SAMPLES]
  .flatMap((samples) => samples.map((sample, index) => ({ sample, turn: index / samples.length })))
  .sort((a, b) => a.turn - b.turn)
  .map(({ sample }) => toPair(sample));

function toPair({ name, path, code, right, wrong }: Sample): CheckPair {
  const first = code.slice(0, code.indexOf(right)).split("\n").length;
  const bugLines = { first, last: first + wrong.split("\n").length - 1 };
  const buggy = code.replace(right, () => wrong);
  const fingerprint = createHash("sha256")
    .update(JSON.stringify([path, buggy, code]))
    .digest("hex")
    .slice(0, 16);
  return { name, fingerprint, path, buggy, fixed: code, bugLines };
}
