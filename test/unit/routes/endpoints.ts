import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { analyzeProgram } from "../../../src/flow/analyze";
import { Run } from "../../../src/flow/run";
import type { World } from "../../../src/flow/world/world";
import type { EncodedProgram } from "../../../src/host/analysisJobs";
import { analyze } from "../../../src/host/analyze";
import { decodeModule } from "../../../src/host/moduleCodec";
import type { WorkerPool } from "../../../src/host/workers/pool";
import type { SurveyedModule } from "../../../src/program/laterWrites";
import type { Endpoint, Step } from "../../../src/routes/endpoint";
import { Inspector } from "../../../src/routes/inspector";
import { calledEndpoints } from "../../../src/routes/map/calledEndpoints";
import { IN_THIS_THREAD } from "./project";

/** The routes that calls make, each as `GET /notes/{id}: first, second > handler`, before anything judges them. */
export async function describeEndpoints(files: Record<string, string>): Promise<string[]> {
  const described: string[] = [];
  const inspect = (world: World) =>
    world.apart(world.files[0], (store) => {
      const run = new Run(world, store);
      described.push(...calledEndpoints(new Inspector(run)).map(describe));
      assert.deepEqual(
        run.observations.list().filter(({ kind }) => kind === "abandonment"),
        [],
      );
    });
  const analyzePart = (part: EncodedProgram) => {
    const decoded = part.files.map((file) => ({ ...file, module: decodeModule<SurveyedModule>(file.encoded) }));
    return {
      output: { ...analyzeProgram({ ...part, files: decoded, records: [] }, inspect), record: undefined, routes: [] },
    };
  };
  const map = (job: "readFile" | "analyze", inputs: never[]) =>
    job === "analyze" ? inputs.map(analyzePart) : IN_THIS_THREAD.map(job, inputs);
  const pool = { map: async (job, inputs) => map(job, inputs) } as unknown as WorkerPool;
  const documents = Object.entries(files).map(([path, text]) => new Document(path, text));
  await analyze({ documents }, { signal: new AbortController().signal, onProgress() {}, pool });
  return described;
}

export async function checkEndpoints(files: Record<string, string>, routes: string[]) {
  assert.deepEqual((await describeEndpoints(files)).sort(), routes.toSorted());
}

function describe({ method, path, steps, hasUnknownSteps, handler }: Endpoint): string {
  const names = [...(hasUnknownSteps ? ["?"] : []), ...steps.map(describeStep)];
  const name = handler?.closure?.definition.name || handler?.closure?.heldAs;
  return [`${method} ${path}:`, names.join(", "), ">", name].filter(Boolean).join(" ");
}

function describeStep({ name, args, isConditional }: Step): string {
  const constants = args.flatMap(({ constant }) => constant ?? []);
  return `${name || "(unnamed)"}${constants.length > 0 ? `(${constants.join(", ")})` : ""}${isConditional ? "?" : ""}`;
}
