// What a worker makes of one file, kept by the file's content.
import type { Document } from "../../core/document";
import { type Dialect, dialectOf } from "../../languages";
import { digestOfDocument } from "../../workspace/memo";
import type { FileOutput, LoweredModule } from "../analysisJobs";
import type { Failure, MapOptions, WorkerPool } from "../workers/pool";
import type { AnalysisIndex } from "./analysisIndex";

/** All but the bulky intermediate form, which `loadModules` fetches when a worker needs it. */
export interface FileFacts extends Omit<FileOutput, "lowered"> {
  lowered?: Omit<LoweredModule, "encoded">;
}

export interface IndexedFile {
  document: Document;
  dialect: Dialect | undefined;
  /** Of its path and its text. */
  digest: string;
}

export interface Readers {
  pool: WorkerPool;
  index: AnalysisIndex;
}

export interface FactsOptions extends MapOptions {
  /** The files that are also searched for what their text alone shows, such as secrets. By default, none. */
  isSearched?(path: string): boolean;
}

const FACTS = "facts";
/** Those of a file that was parsed and not searched. */
const CODE_FACTS = "codeFacts";
const MODULE = "module";

export function indexed(document: Document): IndexedFile {
  return { document, dialect: dialectOf(document), digest: digestOfDocument(document) };
}

export function hasFacts({ digest }: IndexedFile, index: AnalysisIndex): boolean {
  return index.get(FACTS, digest) !== undefined;
}

export function keepFacts({ digest, dialect }: IndexedFile, output: FileOutput, index: AnalysisIndex): void {
  // A parser that gave up may only have been slow.
  if (output.lowered || !dialect) index.put(output.secrets ? FACTS : CODE_FACTS, digest, withoutModule(output));
  if (output.lowered) index.put(MODULE, digest, output.lowered.encoded);
}

/** In the order of the files. Workers read only those that the index does not know. */
export async function loadFacts(
  files: readonly IndexedFile[],
  readers: Readers,
  options: FactsOptions,
): Promise<(FileFacts | Failure)[]> {
  const { index } = readers;
  const known = files.map(
    ({ document, digest }) =>
      index.get<FileFacts>(FACTS, digest) ??
      (options.isSearched?.(document.path) ? undefined : index.get<FileFacts>(CODE_FACTS, digest)),
  );
  const missing = files.filter((_, position) => !known[position]);
  const knownCount = files.length - missing.length;
  const onProgress = (finished: number) => options.onProgress?.(knownCount + finished);
  if (knownCount > 0) onProgress(0);
  const read = (await readAndKeep(missing, readers, { ...options, onProgress })).values();
  return known.map((facts) => {
    const result = facts ?? (read.next().value as FileOutput | Failure);
    return "failure" in result ? result : withoutModule(result);
  });
}

/** By path, the intermediate form of files whose facts say that they have one. What the index has lost is read again. */
export async function loadModules(
  files: readonly IndexedFile[],
  readers: Readers,
  options: MapOptions,
): Promise<Map<string, Uint8Array | Failure>> {
  const known = files.map(({ digest }) => readers.index.get<Uint8Array>(MODULE, digest));
  const missing = files.filter((_, position) => !known[position]);
  const read = (await readAndKeep(missing, readers, options)).values();
  const readNext = (): Uint8Array | Failure => {
    const result = read.next().value as FileOutput | Failure;
    return "failure" in result ? result : (result.lowered?.encoded ?? { failure: "tooComplex" });
  };
  return new Map(files.map(({ document }, position) => [document.path, known[position] ?? readNext()]));
}

async function readAndKeep(
  files: readonly IndexedFile[],
  { pool, index }: Readers,
  { isSearched, ...options }: FactsOptions,
): Promise<(FileOutput | Failure)[]> {
  if (files.length === 0) return [];
  const inputs = files.map(({ document: { path, text }, dialect }) => ({
    path,
    text,
    dialect,
    isSearched: isSearched?.(path) ?? false,
  }));
  const outcomes = await pool.map("readFile", inputs, options);
  return outcomes.map((outcome, position) => {
    if ("failure" in outcome) return outcome;
    keepFacts(files[position] as IndexedFile, outcome.output, index);
    return outcome.output;
  });
}

function withoutModule(output: FileFacts): FileFacts {
  if (!output.lowered || !("encoded" in output.lowered)) return output;
  const { encoded: _, ...lowered } = output.lowered;
  return { ...output, lowered };
}
