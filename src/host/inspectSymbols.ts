// A file's symbols are worked out from its intermediate form when they are first asked for, so a scan never pays for them.
import type { Document } from "../core/document";
import type { FileSymbols } from "../program/symbols";
import { indexed, loadFacts, loadModules, type Readers } from "./index/fileFacts";
import type { MapOptions } from "./workers/pool";

const SYMBOLS = "symbols";

/** Files that cannot be parsed are left out. Only those that the index does not know are parsed. */
export async function loadSymbols(
  documents: readonly Document[],
  readers: Readers,
  options: MapOptions = {},
): Promise<Map<Document, FileSymbols>> {
  const found = new Map<Document, FileSymbols>();
  const missing = documents.map(indexed).filter(({ document, dialect, digest }) => {
    const known = dialect && readers.index.get<FileSymbols>(SYMBOLS, digest);
    if (known) found.set(document, known);
    return dialect && !known;
  });
  if (missing.length === 0) return found;
  const facts = await loadFacts(missing, readers, options);
  const lowered = missing.flatMap((file, position) => {
    const known = facts[position];
    const summary = known && "lowered" in known ? known.lowered : undefined;
    return summary ? { ...file, hasSyntaxErrors: summary.hasErrors } : [];
  });
  const modules = await loadModules(lowered, readers, options);
  const jobs = lowered.flatMap(({ document, dialect, digest, hasSyntaxErrors }) => {
    const { path, text } = document;
    const encoded = modules.get(path);
    if (!dialect || !(encoded instanceof Uint8Array)) return [];
    return { document, digest, input: { path, text, language: dialect.language, encoded, hasSyntaxErrors } };
  });
  const outcomes = await readers.pool.map(
    "symbols",
    jobs.map(({ input }) => input),
    options,
  );
  for (const [position, { document, digest }] of jobs.entries()) {
    const outcome = outcomes[position];
    if (!outcome || "failure" in outcome) continue;
    readers.index.put(SYMBOLS, digest, outcome.output);
    found.set(document, outcome.output);
  }
  return found;
}
