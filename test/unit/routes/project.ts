import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { analyze } from "../../../src/host/analyze";
import { JOBS } from "../../../src/host/workers/jobs";
import type { WorkerPool } from "../../../src/host/workers/pool";

export const IN_THIS_THREAD = {
  async map(job: keyof typeof JOBS, inputs: never[]) {
    const outcomes = [];
    for (const input of inputs) outcomes.push({ output: await JOBS[job](input) });
    return outcomes;
  },
} as unknown as WorkerPool;

/** Analyses the files together. `listed` has each route as `GET /notes/{id}`, and `found` each finding as `path:line rule`. */
export async function mapFiles(files: Record<string, string>, options = {}) {
  const documents = Object.entries(files).map(([path, text]) => new Document(path, text));
  const work = { signal: new AbortController().signal, onProgress() {}, pool: IN_THIS_THREAD };
  const result = await analyze({ documents, ...options }, work);
  assert.deepEqual(result.skipped, [], result.failure?.message);
  const counted = result.drafts.filter(({ confidence }) => confidence !== "low");
  return {
    ...result,
    listed: result.routes.map(({ method, path }) => `${method} ${path}`),
    access: Object.fromEntries(result.routes.map(({ method, path, access }) => [`${method} ${path}`, access])),
    found: counted.map(({ location, rule }) => `${location.path}:${location.line} ${rule}`),
  };
}
