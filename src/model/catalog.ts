import { z } from "zod";
import { AssayError } from "../core/errors";
import type { CheckResult } from "./checkResults";
import { type Connection, describeServer } from "./connection";
import { withOllama } from "./transport";

export interface InstalledModel {
  name: string;
  digest: string;
  sizeBytes: number;
  parameterCount?: number;
  maxContextTokens?: number;
  capabilities: string[];
  /** It runs on someone else's servers, though the local Ollama lists it. */
  isCloud: boolean;
  /** The context size with which it is in memory now; 0 when the server does not say. */
  loadedContextTokens?: number;
  /** The result of Assay's check, when this digest has had one. */
  check?: CheckResult;
}

const listSchema = z.object({
  models: z
    .array(
      z.object({
        name: z.string(),
        digest: z.string().default(""),
        size: z.number().default(0),
        remote_host: z.string().optional(),
        context_length: z.number().default(0),
        details: z.object({ parameter_size: z.string().optional() }).optional(),
      }),
    )
    .nullable(),
});

const showSchema = z.object({
  capabilities: z.array(z.string()).default(["completion"]),
  remote_host: z.string().optional(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});

type Listed = NonNullable<z.infer<typeof listSchema>["models"]>[number];
type Shown = z.infer<typeof showSchema>;

const shownByDigest = new Map<string, Shown>();

/** Every model that the server can describe. One whose files are damaged does not hide the others. */
export async function listModels(connection: Connection, signal: AbortSignal): Promise<InstalledModel[]> {
  const { installed, loaded } = await fetchLists(connection, signal);
  const results = await Promise.allSettled(installed.map((entry) => describe(entry, loaded, connection, signal)));
  const models = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const failure = results.find((result) => result.status === "rejected");
  if (failure && (models.length === 0 || signal.aborted)) throw failure.reason;
  return models;
}

export async function findModel(name: string, connection: Connection, signal: AbortSignal): Promise<InstalledModel> {
  const { installed, loaded } = await fetchLists(connection, signal);
  const entry = installed.find((candidate) => withTag(candidate.name) === withTag(name));
  if (entry) return describe(entry, loaded, connection, signal);
  const names = installed.slice(0, 8).map((model) => model.name);
  throw new AssayError("MODEL_FAILED", `${describeServer(connection)} has no model named "${name}".`, {
    step: "pullModel",
    model: name,
    installed: names,
  });
}

async function fetchLists(connection: Connection, signal: AbortSignal) {
  const tags = listSchema.safeParse(await withOllama(connection, signal, (ollama) => ollama.list()));
  if (!tags.success) throw notOllama(connection);
  // Some gateways pass on only part of the API. Not knowing what is loaded costs a reload at worst.
  const running = await withOllama(connection, signal, (ollama) => ollama.ps()).catch(() => undefined);
  return { installed: tags.data.models ?? [], loaded: listSchema.safeParse(running).data?.models ?? [] };
}

async function describe(entry: Listed, loaded: Listed[], connection: Connection, signal: AbortSignal) {
  const shown = await show(entry, connection, signal);
  const info = shown.model_info ?? {};
  const positive = (key: string) => z.number().positive().safeParse(info[key]).data;
  return {
    name: entry.name,
    digest: entry.digest,
    sizeBytes: entry.size,
    parameterCount: positive("general.parameter_count") ?? parseParameterSize(entry.details?.parameter_size),
    maxContextTokens: positive(`${String(info["general.architecture"])}.context_length`),
    capabilities: shown.capabilities,
    isCloud: Boolean(entry.remote_host || shown.remote_host),
    loadedContextTokens: loaded.find((model) => model.name === entry.name)?.context_length,
  } satisfies InstalledModel;
}

async function show({ name, digest }: Listed, connection: Connection, signal: AbortSignal): Promise<Shown> {
  const key = `${connection.address.baseUrl} ${name} ${digest}`;
  const known = shownByDigest.get(key);
  if (known) return known;
  const shown = showSchema.safeParse(await withOllama(connection, signal, (ollama) => ollama.show({ model: name })));
  if (!shown.success) throw notOllama(connection);
  shownByDigest.set(key, shown.data);
  return shown.data;
}

function parseParameterSize(size = ""): number | undefined {
  const [, amount, unit = ""] = /^([\d.]+)\s*([KMBT])$/i.exec(size) ?? [];
  return amount ? Number(amount) * 1000 ** ("KMBT".indexOf(unit.toUpperCase()) + 1) : undefined;
}

function withTag(name: string): string {
  return (/:[^/]*$/.test(name) ? name : `${name}:latest`).toLowerCase();
}

function notOllama(connection: Connection): AssayError {
  const message = `${describeServer(connection)} did not answer in Ollama's format.`;
  return new AssayError("MODEL_FAILED", message, "Check that the address is that of an Ollama server.", {
    step: "setAddress",
  });
}
