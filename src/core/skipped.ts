/** Each reason, in words that can follow a path. */
export const SKIP_REASONS = {
  ignored: "ignored",
  notSource: "not source code",
  binary: "binary",
  vendored: "third-party code",
  generated: "generated",
  minified: "minified",
  specialFile: "not a regular file",
  link: "a link that loops, dangles or repeats other files",
  outsideWorkspace: "a link out of the workspace",
  secretsFile: "a key or .env file, never sent to a model",
  deleted: "deleted",
  submodule: "a submodule",
  tooLarge: "over 2 MiB",
  unreadable: "could not be read",
  tooComplex: "too complex to analyse",
  internalError: "Assay failed on it",
  outOfTime: "analysis ran out of time",
  budget: "beyond the model's budget",
  modelFailed: "the model failed on it",
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

export interface Skipped {
  /** A folder's path ends in `/`. */
  path: string;
  reason: SkipReason;
}

const NOT_ANALYSED = new Set<SkipReason>(["tooLarge", "unreadable", "tooComplex", "internalError", "outOfTime"]);

/** Whether the file was in scope, so that leaving it out makes a report incomplete. */
export function isMissed(file: Skipped): boolean {
  return isMissedByAnalysis(file) || file.reason === "budget" || file.reason === "modelFailed";
}

export function isMissedByAnalysis({ reason }: Skipped): boolean {
  return NOT_ANALYSED.has(reason);
}
