import { remediesIn } from "../../core/advice";
import { problemOf } from "../../core/errors";
import type { Settings } from "../../core/settings";
import { listModels } from "../../model/catalog";
import { chooseModel } from "../../model/choose";
import type { Connection } from "../../model/connection";
import { reasonToDistrust } from "../../model/trust";
import type { Host } from "../../skills/runner";
import { findOllama } from "./findOllama";

/** `unreachable`: another machine does not answer, something else does, or a setting is wrong. */
export type SetupState = "missing" | "stopped" | "unreachable" | "unauthorized" | "noModel" | "analysisOnly" | "ready";

export interface Readiness {
  state: SetupState;
  /** In plain words. */
  detail: string;
  model?: string;
  /** The server's name, when it is not this machine. */
  otherHost?: string;
  isModelLoaded?: boolean;
}

const TIMEOUT_MS = 10_000;

/** Whether a review would get a model now, and if not, why not. Never rejects. */
export async function probe(host: Host, isInstalled = () => findOllama() !== undefined): Promise<Readiness> {
  let connection: Connection | undefined;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const settings = host.settings();
    if (settings.model === "none") {
      return { state: "analysisOnly", detail: "The model is set to none, so only analysis runs." };
    }
    connection = await host.connection(settings);
    await listModels(connection, signal);
    return { ...(await withModel(settings, connection, host, signal)), otherHost: otherHostOf(connection) };
  } catch (error) {
    const { code, message, advice } = problemOf(error);
    const otherHost = connection && otherHostOf(connection);
    if (code === "AUTH_FAILED") return { state: "unauthorized", detail: message, otherHost };
    if (!connection || !remediesIn(advice).some(({ step }) => step === "startOllama")) {
      const detail = signal.aborted ? `${connection?.address.baseUrl} did not answer in time.` : message;
      return { state: "unreachable", detail, otherHost };
    }
    const machine = connection.remoteMachine ?? "this machine";
    return isInstalled()
      ? { state: "stopped", detail: `Ollama is installed, but nothing answers at ${connection.address.baseUrl}.` }
      : { state: "missing", detail: `Ollama was not found on ${machine}.` };
  }
}

async function withModel(
  settings: Settings,
  connection: Connection,
  { storage }: Host,
  signal: AbortSignal,
): Promise<Readiness> {
  const needs = { name: settings.model, preferred: settings.autoModels.review, allowCloud: settings.allowCloudModels };
  try {
    const model = await chooseModel({ ...needs, stateFolder: storage.stateFolder }, connection, signal);
    const distrust = reasonToDistrust(model);
    const detail = distrust
      ? `${distrust}, so its findings count toward no grade.`
      : `${model.name} ${model.check ? "passed Assay's check" : "is ready, and has not been checked"}.`;
    return { state: "ready", detail, model: model.name, isModelLoaded: model.loadedContextTokens !== undefined };
  } catch (error) {
    if (signal.aborted) throw error;
    return { state: "noModel", detail: problemOf(error).message };
  }
}

function otherHostOf({ address }: Connection): string | undefined {
  return address.isLoopback ? undefined : new URL(address.origin).hostname;
}
