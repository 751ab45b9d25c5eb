import { existsSync } from "node:fs";
import { resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { AssayError } from "../core/errors";
import type { UserOptions } from "../core/userOptions";
import { BASELINE_FILE } from "../findings/baselineFile";
import { type Envelope, errorEnvelope } from "../skills/envelope";
import { callFor, type Job, type ToolCall } from "../skills/jobs";
import { literalPattern } from "../workspace/ignoreRules";
import { pathInside } from "../workspace/realPath";
import { callFromTerminal } from "./call";
import { type Gate, verdictOf } from "./exitStatus";
import { type HostOptions, isDirectory, terminalHost } from "./host";
import { checkWritable, naming, type OutputOptions, printResult, writeOutputs } from "./output";

export interface JobOptions extends HostOptions, OutputOptions, Gate {
  model: string;
  effort?: string;
  preview?: boolean;
  mode?: string;
  import?: string[];
  baseline?: string;
  updateBaseline?: boolean;
  allowNewSuppressions?: boolean;
}

export interface ModelsOptions extends HostOptions, OutputOptions {
  check?: string;
}

/** Resolves to the exit status. */
export async function runJob(job: Job, path: string | undefined, options: JobOptions): Promise<number> {
  try {
    checkPreviewFormats(options);
    for (const { file } of options.output ?? []) await checkWritable(file, "--output");
  } catch (error) {
    return finish(errorEnvelope(error), options);
  }
  const envelope = await callJob(job, path, options).catch(errorEnvelope);
  const status = await finish(envelope, options, options);
  await writeOutputs(envelope, options);
  return status;
}

export async function runModels(options: ModelsOptions): Promise<number> {
  const { check } = options;
  const call =
    check === undefined ? { name: "models_list", args: {} } : { name: "model_check", args: { model: check } };
  const run = async () => callFromTerminal(call, terminalHost(options));
  return finish(await run().catch(errorEnvelope), options);
}

async function finish(envelope: Envelope, options: OutputOptions, gate: Gate = {}): Promise<number> {
  await printResult(envelope, options);
  const { status, reason } = verdictOf(envelope, gate);
  if (reason) process.stderr.write(`${reason}\n`);
  return status;
}

async function callJob(job: Job, path: string | undefined, options: JobOptions): Promise<Envelope> {
  const host = terminalHost(options, { exclude: patternsForOutputs(options) });
  return callFromTerminal({ ...toolCall(job, path, options), userOptions: await userOptions(options) }, host);
}

async function userOptions(options: JobOptions): Promise<UserOptions> {
  const { baseline, updateBaseline, allowNewSuppressions } = options;
  const baselineFile = baseline === undefined ? undefined : resolve(baseline);
  const target = baselineFile ?? resolve(options.root, BASELINE_FILE);
  if (updateBaseline && baselineFile) await checkWritable(baselineFile, "baseline");
  const saveBaseline = (text: string) => naming(target, "baseline", () => writeFileAtomic(target, text));
  return {
    baselineFile,
    saveBaseline: updateBaseline ? saveBaseline : undefined,
    allowNewSuppressions,
    importFiles: options.import,
  };
}

function toolCall(job: Job, typed: string | undefined, options: JobOptions): ToolCall {
  const { model, changes, effort, preview, mode } = options;
  const path = typed === undefined ? "." : locate(typed, resolve(options.root));
  const isFolder = typed === undefined || isDirectory(path) || changes !== undefined || Boolean(preview);
  const { name, args } = callFor(job, { path, isFolder }, model);
  return { name, args: { ...args, changes, effort, preview, mode } };
}

/** A path is taken from the current folder, as the shell completed it, and otherwise from the root. */
function locate(typed: string, root: string): string {
  const [fromHere, fromRoot] = [resolve(typed), resolve(root, typed)];
  const isFromHere = existsSync(fromHere) && (pathInside(root, fromHere) !== undefined || !existsSync(fromRoot));
  return isFromHere ? fromHere : fromRoot;
}

/** The last run's reports quote flawed code, and are no part of the project. */
function patternsForOutputs({ root, output = [] }: JobOptions): string[] {
  const paths = output.flatMap(({ file }) => pathInside(resolve(root), resolve(file)) ?? []);
  return paths.map(literalPattern);
}

function checkPreviewFormats({ preview, format, output = [] }: JobOptions): void {
  const formats = [format, ...output.map((each) => each.format)];
  if (!preview || formats.every((each) => each === "text" || each === "json")) return;
  throw new AssayError("INVALID_ARGS", "A preview has no findings to export.", "Use the text or json format.");
}
