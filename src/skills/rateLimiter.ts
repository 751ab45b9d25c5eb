import { AssayError } from "../core/errors";
import type { Family } from "../core/settings";
import { count } from "../core/text";

const WINDOW_MS = 60_000;

export class RateLimiter {
  private readonly callTimes = new Map<Family, number[]>();

  /** Counts a call, or refuses it. A refused call does not count. */
  take(family: Family, limitPerMinute: number, now = performance.now()): void {
    const recent = (this.callTimes.get(family) ?? []).filter((time) => now - time < WINDOW_MS);
    const blocking = recent.at(-limitPerMinute);
    if (blocking !== undefined) {
      const wait = count(Math.ceil((blocking + WINDOW_MS - now) / 1000), "second");
      const message = `The limit of ${count(limitPerMinute, `${family} call`)} a minute is reached. Try again in ${wait}.`;
      throw new AssayError("RATE_LIMITED", message, "assay.rateLimitPerMinute sets the limit.", {
        step: "changeSetting",
        setting: "rateLimitPerMinute",
      });
    }
    this.callTimes.set(family, [...recent, now]);
  }
}
