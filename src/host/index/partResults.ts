// The flows of each part of a program, kept under a digest of all that the analysis is given.
import { digestOf } from "../../workspace/memo";
import type { EncodedProgram, EncodedResult } from "../analysisJobs";
import { type ProgramPart, sizeOf } from "../programParts";
import type { Failure, Outcome } from "../workers/pool";
import { type IndexedFile, loadModules, type Readers } from "./fileFacts";
import { type Layer, MAX_LAYERS } from "./layers";

export type PartRequest = ProgramPart & Omit<EncodedProgram, "files" | "records" | "stop">;
export type PartResult = Omit<EncodedResult, "record" | "recordWorths">;

const FLOWS = "flows";
/** A smaller program is done sooner than a second worker has started. */
const MIN_SIZE_TO_SHARE_OUT = 400_000;
const FLOW_TIMEOUT_MS = 600_000;

/** In the order of the parts. Once `deadline` aborts, it gives what has been found. */
export async function resultsOfParts(
  parts: readonly PartRequest[],
  files: readonly IndexedFile[],
  readers: Readers,
  deadline: AbortSignal,
): Promise<Outcome<PartResult>[]> {
  const asked = parts.map((part) => {
    const key = digestOf([JSON.stringify(part.files), { ...part, files: [] }]);
    return { part, key, known: readers.index.get<PartResult>(FLOWS, key) };
  });
  const missing = asked.flatMap(({ part, known }) => (known ? [] : part));
  const outcomes = missing.length > 0 ? await analyzeParts(missing, files, readers, deadline) : [];
  return asked.map(({ key, known }) => {
    const outcome = known ? { output: known } : (outcomes.shift() as Outcome<PartResult>);
    if (!known && "output" in outcome && isRepeatable(outcome.output)) readers.index.put(FLOWS, key, outcome.output);
    return outcome;
  });
}

async function analyzeParts(
  parts: readonly PartRequest[],
  files: readonly IndexedFile[],
  readers: Readers,
  deadline: AbortSignal,
): Promise<Outcome<PartResult>[]> {
  const needed = new Set(parts.flatMap((part) => part.files.map(({ path }) => path)));
  const modules = await loadModules(
    files.filter(({ document }) => needed.has(document.path)),
    readers,
    { deadline },
  );
  const stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const layers = parts.map(({ name }) => readers.index.layers.list(name));
  const programs = parts.map((part, position): EncodedProgram | Failure => {
    const encodedFiles: EncodedProgram["files"] = [];
    for (const file of part.files) {
      const encoded = modules.get(file.path) ?? { failure: "internalError" };
      if ("failure" in encoded) return encoded;
      encodedFiles.push({ ...file, encoded });
    }
    return { ...part, files: encodedFiles, records: layers[position]?.map(({ bytes }) => bytes) ?? [], stop };
  });
  const ready = programs.filter((program) => "files" in program);
  const batchSize = sizeOf(ready.flatMap((program) => program.files)) > MIN_SIZE_TO_SHARE_OUT ? 1 : undefined;
  const tellWorkers = () => Atomics.store(stop, 0, 1);
  deadline.addEventListener("abort", tellWorkers);
  const outcomes = await readers.pool
    .map("analyze", ready, { timeoutMs: FLOW_TIMEOUT_MS, batchSize, deadline })
    .finally(() => deadline.removeEventListener("abort", tellWorkers));
  return programs.map((program, position) => {
    const outcome = "files" in program ? (outcomes.shift() as Outcome<EncodedResult>) : program;
    if ("failure" in outcome) return outcome;
    const { record, recordWorths, ...result } = outcome.output;
    const [{ name } = { name: "" }, earlier = []] = [parts[position], layers[position]];
    if (record && isRepeatable(result)) {
      for (const { id } of layersToDrop(earlier, recordWorths)) readers.index.layers.drop(id);
      readers.index.layers.add(name, record);
    }
    return { output: result };
  });
}

/** Makes room for one more. Of those that are worth the same, the oldest go first. */
function layersToDrop(newestFirst: readonly Layer[], worths: readonly number[]): Layer[] {
  const ranked = newestFirst.map((layer, position) => ({ layer, worth: worths[position] ?? 0 }));
  return ranked
    .sort((a, b) => b.worth - a.worth)
    .slice(MAX_LAYERS - 1)
    .map(({ layer }) => layer);
}

function isRepeatable({ isOutOfTime, abandoned }: PartResult): boolean {
  return !isOutOfTime && !abandoned.some(({ error }) => error);
}
