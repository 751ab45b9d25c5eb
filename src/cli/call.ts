import type { Envelope } from "../skills/envelope";
import { type SkillCall, type Host, SkillRunner } from "../skills/runner";
import { progressLog, type ProgressView } from "./progress";
import { screenOf } from "./screen";

/** Shows progress on standard error. Ctrl+C cancels the call, and a second one ends the process at once. */
export async function callFromTerminal(call: Omit<SkillCall, "caller" | "signal">, host: Host): Promise<Envelope> {
  const controller = new AbortController();
  const cancel = () => controller.abort();
  const progress = await openProgress();
  process.once("SIGINT", cancel).once("SIGTERM", cancel);
  try {
    return await new SkillRunner(host).call({
      ...call,
      caller: "user",
      signal: controller.signal,
      onProgress: (step) => progress.onProgress(step),
      onPartialReport: progress.onPartialReport?.bind(progress),
    });
  } finally {
    progress.close();
    process.off("SIGINT", cancel).off("SIGTERM", cancel);
  }
}

async function openProgress(): Promise<ProgressView> {
  if (!screenOf(process.stderr).columns) return progressLog(process.stderr);
  const { ProgressBar } = await import("./progressBar");
  return new ProgressBar(process.stderr, process.env);
}
