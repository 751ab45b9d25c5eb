// The flows of each part of a program, kept under a digest of all that the analysis is given.
import type { ProgramResult } from "../../flow/analyze";
import { digestOf } from "../../workspace/memo";
import type { EncodedProgram } from "../analysisJobs";
import { sizeOf } from "../programParts";
import type { Failure, Outcome } from "../workers/pool";
import { type IndexedFile, loadModules, type Readers } from "./fileFacts";

export interface Part extends Omit<EncodedProgram, "files" | "stop"> {
  files: Omit<EncodedProgram["files"][number], "encoded">[];
}

const FLOWS = "flows";
/** A smaller program is done sooner than a second worker has started. */
const MIN_SIZE_TO_SHARE_OUT = 400_000;
const FLOW_TIMEOUT_MS = 600_000;

/** In the order of the parts. Once `deadline` aborts, it gives what has been found. */
export async function resultsOfParts(
  parts: readonly Part[],
  files: readonly IndexedFile[],
  readers: Readers,
  deadline: AbortSignal,
): Promise<Outcome<ProgramResult>[]> {
  const digests = new Map(files.map(({ document, digest }) => [document.path, digest]));
  const asked = parts.map((part) => {
    const key = digestOf([
      JSON.stringify(part.files),
      { ...part, files: part.files.map(({ path }) => digests.get(path)) },
    ]);
    return { part, key, known: readers.index.get<ProgramResult>(FLOWS, key) };
  });
  const missing = asked.flatMap(({ part, known }) => (known ? [] : part));
  const outcomes = missing.length > 0 ? await analyzeParts(missing, files, readers, deadline) : [];
  return asked.map(({ key, known }) => {
    const outcome = known ? { output: known } : (outcomes.shift() as Outcome<ProgramResult>);
    if (!known && "output" in outcome && isRepeatable(outcome.output)) readers.index.put(FLOWS, key, outcome.output);
    return outcome;
  });
}

async function analyzeParts(
  parts: readonly Part[],
  files: readonly IndexedFile[],
  readers: Readers,
  deadline: AbortSignal,
): Promise<Outcome<ProgramResult>[]> {
  const needed = new Set(parts.flatMap((part) => part.files.map(({ path }) => path)));
  const modules = await loadModules(
    files.filter(({ document }) => needed.has(document.path)),
    readers,
    { deadline },
  );
  const stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const programs = parts.map((part): EncodedProgram | Failure => {
    const encodedFiles: EncodedProgram["files"] = [];
    for (const file of part.files) {
      const encoded = modules.get(file.path) ?? { failure: "internalError" };
      if ("failure" in encoded) return encoded;
      encodedFiles.push({ ...file, encoded });
    }
    return { ...part, files: encodedFiles, stop };
  });
  const ready = programs.filter((program) => "files" in program);
  const batchSize = sizeOf(ready.flatMap((program) => program.files)) > MIN_SIZE_TO_SHARE_OUT ? 1 : undefined;
  const tellWorkers = () => Atomics.store(stop, 0, 1);
  deadline.addEventListener("abort", tellWorkers);
  const outcomes = await readers.pool
    .map("analyze", ready, { timeoutMs: FLOW_TIMEOUT_MS, batchSize, deadline })
    .finally(() => deadline.removeEventListener("abort", tellWorkers));
  return programs.map((program) => ("files" in program ? (outcomes.shift() as Outcome<ProgramResult>) : program));
}

function isRepeatable({ isOutOfTime, abandoned }: ProgramResult): boolean {
  return !isOutOfTime && !abandoned.some(({ error }) => error);
}
