import type { AssayError } from "../core/errors";
import type { Skipped } from "../core/skipped";
import type { FindingDraft } from "../findings/report";

/** What came of having a model read something. */
export interface Reading {
  drafts: FindingDraft[];
  /** Files of which the model read everything that it was given. */
  readByModel: string[];
  /** Whether it finished at least one part of anything. */
  hasReadSome: boolean;
  skipped: Skipped[];
  notes: string[];
  /** A reply reached the most findings that it may hold. */
  isCapped: boolean;
  /** Claims that were misshapen or quoted nothing in the file, each of which may have been a flaw. */
  unusableCount: number;
  /** In some file it was given only the parts that matter most. */
  hasPassedOver?: boolean;
  failure?: AssayError;
  /** What the model wrote when it gave no structure. */
  prose?: string;
}

export function emptyReading(): Reading {
  return { drafts: [], readByModel: [], hasReadSome: false, skipped: [], notes: [], isCapped: false, unusableCount: 0 };
}
