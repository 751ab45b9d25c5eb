import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { analyze } from "../../../src/host/analyze";

/** Analyses several files together, and gives each finding as `path:line rule`. */
export async function scanFiles(files: Record<string, string>, options = {}) {
  const documents = Object.entries(files).map(([path, text]) => new Document(path, text));
  const result = await analyze({ documents, ...options }, { signal: new AbortController().signal, onProgress() {} });
  const counted = result.drafts.filter(({ confidence }) => confidence !== "low");
  return { ...result, found: counted.map(({ location, rule }) => `${location.path}:${location.line} ${rule}`) };
}

/** Exactly the lines that end in a comment such as `// ! xss` have those findings. */
export async function checkFiles(files: Record<string, string>) {
  const expected = Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, index) => {
      const rules = /(?:\/\/|#) ! (.+)$/.exec(line)?.[1].split(" ") ?? [];
      return rules.map((rule) => `${path}:${index + 1} ${rule}`);
    }),
  );
  const { found, gaps } = await scanFiles(files);
  assert.deepEqual(
    gaps.filter(({ kind }) => kind === "cutShort"),
    [],
  );
  assert.deepEqual([...new Set(found)].sort(), expected.sort());
}
