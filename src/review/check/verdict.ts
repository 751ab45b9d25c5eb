import { CHECK_PAIRS } from "./pairs";

export interface TrialTally {
  pairs: number;
  bugsFound: number;
  falseAlarms: number;
}

export const MIN_SHARE_FOUND = 0.3;
// A model that raises alarms as readily on fixed code as on buggy code gets this far ahead in under 1 check of 500.
const CLEAR_PASS = { bugs: 8, moreBugsPerFalseAlarm: 2 };

/** Nothing, while the remaining pairs are still needed. */
export function verdictOn({ pairs, bugsFound, falseAlarms }: TrialTally): "passed" | "failed" | undefined {
  const remaining = CHECK_PAIRS.length - pairs;
  if (!meetsTheBar(bugsFound + remaining, falseAlarms)) return "failed";
  const isClear = bugsFound >= CLEAR_PASS.bugs + CLEAR_PASS.moreBugsPerFalseAlarm * falseAlarms;
  const cannotFail = meetsTheBar(bugsFound, falseAlarms + remaining);
  return isClear || cannotFail ? "passed" : undefined;
}

function meetsTheBar(bugsFound: number, falseAlarms: number): boolean {
  return bugsFound >= MIN_SHARE_FOUND * CHECK_PAIRS.length && falseAlarms <= bugsFound / 2;
}
