/** All in steps, so that a result is the same on every machine. One step is one evaluation. */
export interface Limits {
  /** Past this many in one root, a call is followed only if it may matter. */
  usualSteps: number;
  /** Past this many, no call is followed. */
  mostSteps: number;
  /** What all roots together may take beyond that. A few heavy ones reach their end, and many do not take long. */
  reserveSteps: number;
  /** Past this many, the root is abandoned. */
  rootSteps: number;
  /** Past this many in all of a file's roots, the others follow no call. At twice as many, the file is abandoned. */
  fileSteps: number;
  /** How deep any call is followed. */
  mostDepth: number;
}

export const LIMITS: Limits = {
  usualSteps: 40_000,
  mostSteps: 100_000,
  reserveSteps: 16_000_000,
  rootSteps: 2_000_000,
  fileSteps: 10_000_000,
  mostDepth: 64,
};

/** Looking at one field or item, in steps. */
export const CELL_COST = 1 / 4;
/** Comparing one piece of data with those that a value holds already. */
export const TAINT_COST = 1 / 2;

/** The caller's time is up, and it takes what has been found. */
export class OutOfTimeError extends Error {}
