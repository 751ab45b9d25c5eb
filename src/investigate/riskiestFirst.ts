import { isTestFile } from "../program/testFiles";
import type { Document } from "../core/document";
import { kindOfDocument } from "../workspace/fileKinds";

const KINDS = ["code", "template", "config"];
const DOCS_FOLDER = /(^|\/)docs?\//;

/** By what a file is: the product's code, then its templates, its configuration, and last tests and examples. */
export function riskiestFirst(documents: readonly Document[]): Document[] {
  const ranked = documents.map((document) => {
    const isAside = isTestFile(document.path) || DOCS_FOLDER.test(document.path);
    return { document, rank: KINDS.indexOf(kindOfDocument(document) ?? "config") + (isAside ? KINDS.length : 0) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ document }) => document);
}
