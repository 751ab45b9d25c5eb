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

/** A failure that the user can act on. Its message and hint are shown as they are. */
export class AssayError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }

  get withHint(): string {
    return this.hint ? `${this.message} ${this.hint}` : this.message;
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
    super(
      "TIMEOUT",
      `The call did not finish within ${count(seconds, "second")}.`,
      "Raise assay.timeoutSeconds (--timeout in the terminal), or choose a smaller input or a faster model.",
    );
  }
}

export function abortReason(signal: AbortSignal): AssayError {
  return signal.reason instanceof AssayError ? signal.reason : new CancelledError();
}

export function throwIfAborted(signal: AbortSignal): void {
  if (signal.aborted) throw abortReason(signal);
}
