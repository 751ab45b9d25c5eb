// A file's symbols are worked out from its intermediate form when they are first asked for, so a scan never pays for them.
import type { Document } from "../core/document";
import type { FileSymbols } from "../program/symbols";
import { indexed, loadFacts, loadModules, type Readers } from "./index/fileFacts";
import type { Failure, MapOptions } from "./workers/pool";

const SYMBOLS = "symbols";
const TOO_COMPLEX: Failure = { failure: "tooComplex" };

/** Only the files that the index does not know are parsed. Those in no language that is parsed are left out. */
export async function loadSymbols(
  documents: readonly Document[],
  readers: Readers,
  options: MapOptions = {},
): Promise<Map<Document, FileSymbols | Failure>> {
  const found = new Map<Document, FileSymbols | Failure>();
  const missing = documents.map(indexed).flatMap((file) => {
    const known = file.dialect && readers.index.get<FileSymbols>(SYMBOLS, file.digest);
    if (known) found.set(file.document, known);
    return file.dialect && !known ? { ...file, language: file.dialect.language } : [];
  });
  if (missing.length === 0) return found;
  const facts = await loadFacts(missing, readers, options);
  const lowered = missing.flatMap((file, position) => {
    const known = facts[position] ?? TOO_COMPLEX;
    if ("lowered" in known && known.lowered) return { ...file, hasSyntaxErrors: known.lowered.hasErrors };
    found.set(file.document, "failure" in known ? known : TOO_COMPLEX);
    return [];
  });
  const modules = await loadModules(lowered, readers, options);
  const jobs = lowered.flatMap(({ document, language, digest, hasSyntaxErrors }) => {
    const { path, text } = document;
    const encoded = modules.get(path) ?? TOO_COMPLEX;
    if (!("failure" in encoded)) return { document, digest, input: { path, text, language, encoded, hasSyntaxErrors } };
    found.set(document, encoded);
    return [];
  });
  const inputs = jobs.map(({ input }) => input);
  const outcomes = await readers.pool.map("symbols", inputs, options);
  for (const [position, { document, digest }] of jobs.entries()) {
    const outcome = outcomes[position] ?? TOO_COMPLEX;
    if ("output" in outcome) readers.index.put(SYMBOLS, digest, outcome.output);
    found.set(document, "output" in outcome ? outcome.output : outcome);
  }
  return found;
}
