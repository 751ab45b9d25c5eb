// Runs in workers only.
import { codeOf, dialectOf, type Language } from "../languages";
import { reviewDialectOf } from "../languages/descriptions";
import type { CheckResults } from "../checks/check";
import { runChecks } from "../checks/runChecks";
import { SourceTree } from "../checks/tree/source";
import { Document, type DocumentOptions, type Span } from "../core/document";
import { findSecrets, maskSecrets } from "../core/secrets";
import { extractSymbols } from "../program/extraction/extractSymbols";
import type { FileSymbols } from "../program/symbols";
import { type FileOutput, readFile } from "./analysisJobs";
import { decodeModule } from "./moduleCodec";
import { parse } from "./workers/parser";

export interface InspectInput {
  path: string;
  text: string;
  options: DocumentOptions;
  /** What the view hides besides the secrets that have a form. */
  known?: Span[];
  /** Also gives what `readFileJob` would, from the same parse. */
  alsoReads?: boolean;
}

export interface InspectOutput extends CheckResults {
  read?: FileOutput;
}

export interface SymbolsInput {
  path: string;
  text: string;
  language: Language;
  encoded: Uint8Array;
  hasSyntaxErrors: boolean;
}

export async function inspectJob({ path, text, options, known = [], alsoReads }: InspectInput): Promise<InspectOutput> {
  const document = new Document(path, text, options);
  const dialect = reviewDialectOf(document);
  if (!dialect) throw new Error(`${path} is in no language that is parsed.`);
  const parsed = await parse(dialect.grammar, codeOf(document));
  const secrets = await findSecrets(text, path);
  const masked = document.withText(maskSecrets(text, [...secrets, ...known]));
  // The checks come first, because lowering moves nodes of the tree.
  const results = runChecks(new SourceTree(parsed.root, dialect.description, masked));
  if (!alsoReads) return results;
  return { ...results, read: await readFile({ path, text, dialect: dialectOf(document) }, secrets, parsed) };
}

export function symbolsJob({ path, text, encoded, ...file }: SymbolsInput): FileSymbols {
  return extractSymbols({ ...file, document: new Document(path, text), module: decodeModule(encoded) });
}

export async function countSyntaxErrorsJob({ grammar, text }: { grammar: string; text: string }): Promise<number> {
  return (await parse(grammar, text)).errorCount;
}
