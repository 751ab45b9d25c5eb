import { AssayError } from "../../core/errors";
import { type InstalledModel, listModels } from "../../model/catalog";
import { withCheckResult } from "../../model/trust";
import type { Host } from "../../skills/runner";

const TIMEOUT_MS = 10_000;

/** The installed models that the user may choose, each with the result of its check. */
export async function usableModels(host: Host, timeoutMs?: number): Promise<InstalledModel[]> {
  const settings = host.settings();
  const connection = await host.connection(settings);
  const installed = await inTime((signal) => listModels(connection, signal), timeoutMs);
  const usable = installed.filter(
    ({ capabilities, isCloud }) => capabilities.includes("completion") && (!isCloud || settings.allowCloudModels),
  );
  return Promise.all(usable.map((model) => withCheckResult(model, host.storage.stateFolder)));
}

/** A bare timeout would pass for the user's own cancellation, of which nothing is said. */
export async function inTime<Result>(
  ask: (signal: AbortSignal) => Promise<Result>,
  timeoutMs = TIMEOUT_MS,
): Promise<Result> {
  const signal = AbortSignal.timeout(timeoutMs);
  return ask(signal).catch((error: unknown) => {
    const hint = "It may be busy. If this lasts, check the setting assay.ollamaUrl.";
    throw signal.aborted ? new AssayError("TIMEOUT", "Ollama did not answer in time.", hint) : error;
  });
}
