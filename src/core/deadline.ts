import { DeadlineError } from "./errors";

/** For work made of many steps, such as a check or a chat, each of which gets the time that a whole call would. */
export async function withOwnDeadline<Result>(
  seconds: number,
  outer: AbortSignal,
  step: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new DeadlineError(seconds)), seconds * 1000);
  try {
    return await step(AbortSignal.any([outer, deadline.signal]));
  } finally {
    clearTimeout(timer);
  }
}
