import { type Advice, adviceInWords, type Wording } from "./advice";
import { scrubErrorText } from "./scrub";
import { count } from "./text";

export const ERROR_CODES = [
  "TOOL_DISABLED",
  "AUTH_FAILED",
  "TIMEOUT",
  "PATH_DENIED",
  "MODEL_FAILED",
  "INVALID_ARGS",
  "RATE_LIMITED",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** A failure as plain data, which can pass between threads. */
export interface Problem {
  code: ErrorCode;
  message: string;
  advice: readonly Advice[];
}

/** A failure that the user can act on. Its message is shown as it is, so it names no flag, command or button. */
export class AssayError extends Error implements Problem {
  readonly advice: readonly Advice[];

  constructor(
    readonly code: ErrorCode,
    message: string,
    ...advice: (Advice | undefined)[]
  ) {
    super(message);
    this.advice = advice.filter((each) => each !== undefined);
  }

  /** In the terminal's words. */
  get hint(): string | undefined {
    return adviceInWords(this.advice) || undefined;
  }

  get withHint(): string {
    return problemInWords(this);
  }
}

export class CancelledError extends AssayError {
  constructor() {
    super("TIMEOUT", "Cancelled.");
  }
}

/** The call's time ran out. Unlike a cancellation, this keeps the work that was finished. */
export class DeadlineError extends AssayError {
  constructor(seconds: number) {
    super("TIMEOUT", `The call did not finish within ${count(seconds, "second")}.`, { step: "raiseTimeout" });
  }
}

/** Whatever was thrown. What Assay did not foresee is called a bug. */
export function problemOf(error: unknown): Problem {
  if (error instanceof AssayError) return { code: error.code, message: error.message, advice: error.advice };
  const cause = scrubErrorText(error instanceof Error ? error.message : String(error));
  const advice = ["Try again. If it repeats, report it as a bug in Assay."];
  return { code: "MODEL_FAILED", message: `Assay failed unexpectedly: ${cause}`, advice };
}

export function problemInWords({ message, advice }: Problem, wording?: Wording): string {
  return adviceInWords([message, ...advice], wording);
}

export function abortReason(signal: AbortSignal): AssayError {
  return signal.reason instanceof AssayError ? signal.reason : new CancelledError();
}

export function throwIfAborted(signal: AbortSignal): void {
  if (signal.aborted) throw abortReason(signal);
}
