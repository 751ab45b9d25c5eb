/** A function or a file is too much to follow. */
export class LimitError extends Error {}

/** Whether code is too large or too deeply nested, as opposed to Assay being at fault. */
export function isTooMuch(error: unknown): boolean {
  return error instanceof LimitError || (error instanceof RangeError && /call stack|string length/.test(error.message));
}
