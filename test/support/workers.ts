import { keepWorkersWarm } from "../../src/host/workers/warmth";

// Starting a worker takes longer than most tests, so they share one, as calls in the editor do.
export const mochaHooks = { beforeEach: () => void keepWorkersWarm() };

/** Call inside `describe`, for tests that watch workers start and end. */
export function withColdWorkers() {
  beforeEach(() => keepWorkersWarm()());
}
