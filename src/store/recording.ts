// Beside its envelope, a call for the editor gives what it read. This runs where the services do.
import type { Document } from "../core/document";
import { readSarif } from "../findings/importSarif";
import { findingsOf } from "../findings/order";
import type { Report } from "../findings/report";
import { rulePrefixOf } from "../findings/sarifDraft";
import { type Envelope, reportsOf } from "../skills/envelope";
import type { SkillCall, SkillRunner } from "../skills/runner";
import { toDocument } from "../workspace/decode";
import { readChanges } from "../workspace/git/changes";
import type { Snapshot } from "../workspace/git/snapshot";
import type { Workspace } from "../workspace/workspace";
import { jobOfTool } from "./results";
import { digestOfContent } from "./text";

export interface Inputs {
  /** The file or folder that the call named, with its path as reports show it. */
  subject?: { path: string; isFolder: boolean };
  /** By path, the digest of each text that the reports speak of. */
  digests: [string, string][];
  /** The call read git's record and not the files: this commit, or with "" the index. */
  revision?: string;
  /** For each tool whose findings it imported, what the rules begin with. */
  tools: string[];
}

export interface Outcome {
  envelope: Envelope;
  inputs: Inputs;
}

export interface PartialOutcome {
  report: Report;
  inputs: Inputs;
}

export interface RecordedCall extends Omit<SkillCall, "onPartialReport" | "onWorkspace"> {
  onPartialOutcome?: (partial: PartialOutcome) => unknown;
}

export const NO_INPUTS: Inputs = { digests: [], tools: [] };

const PARTIAL_REPORT_GAP_MS = 300;

/** Never rejects. */
export async function callAndRecord(runner: Pick<SkillRunner, "call">, call: RecordedCall): Promise<Outcome> {
  const { onPartialOutcome, ...skillCall } = call;
  let recorder: Recorder | undefined;
  const inputsOf = async (reports: Report[]) => (await recorder?.inputsOf(reports)) ?? NO_INPUTS;
  let sending: Promise<unknown> = Promise.resolve();
  const partials = spacedOut((report) => {
    sending = sending.then(async () => onPartialOutcome?.({ report, inputs: await inputsOf([report]) }));
  });
  const envelope = await runner.call({
    ...skillCall,
    onWorkspace: (workspace) => (recorder = new Recorder(workspace, call)),
    onPartialReport: partials.send,
  });
  partials.stop();
  await sending;
  return { envelope, inputs: envelope.ok && jobOfTool(call.name) ? await inputsOf(reportsOf(envelope)) : NO_INPUTS };
}

class Recorder {
  private readonly args: { sourcePath?: string; folder?: string; changes?: string; code?: string; content?: string };
  private head?: Promise<{ snapshot: Snapshot; revision: string } | undefined>;
  private tools?: Promise<string[]>;

  constructor(
    private readonly workspace: Workspace,
    private readonly call: RecordedCall,
  ) {
    this.args = call.args as Recorder["args"];
  }

  /** What can no longer be told is left out, and the store then looks for each finding's code. */
  async inputsOf(reports: Report[]): Promise<Inputs> {
    const typed = this.args.sourcePath ?? this.args.folder;
    const entry = typed ? await this.workspace.resolve(typed).catch(() => undefined) : undefined;
    const head = await (this.head ??= this.recordedHead().catch(() => undefined));
    const paths = [...new Set(reports.flatMap(pathsIn))];
    const texts = head ? await head.snapshot.readAll(paths).catch(() => []) : paths.map((path) => this.textAt(path));
    const documents = texts.filter((text): text is Document => text !== undefined && "text" in text);
    return {
      subject: entry && { path: entry.path, isFolder: entry.kind === "folder" },
      digests: documents.map((document) => [document.path, digestOfContent(document)]),
      revision: head?.revision,
      tools: await (this.tools ??= this.importedTools().catch(() => [])),
    };
  }

  private textAt(path: string): Document | undefined {
    const inline = this.args.code ?? this.args.content;
    return typeof inline === "string" ? toDocument(path, inline) : this.workspace.textsRead.get(path);
  }

  private async recordedHead() {
    const { changes } = this.args;
    if (!changes || !/^\s*staged\s*$|\.\.\./.test(changes)) return undefined;
    const { head, spec } = await readChanges(this.workspace, changes, undefined, this.call.signal);
    return { snapshot: head, revision: spec.kind === "range" ? spec.head : "" };
  }

  private async importedTools(): Promise<string[]> {
    const logs = await Promise.all((this.call.userOptions?.importFiles ?? []).map(readSarif));
    return [...new Set(logs.flatMap(({ runs }) => runs.map(({ tool }) => rulePrefixOf(tool.driver.name))))];
  }
}

function pathsIn(report: Report): string[] {
  const places = findingsOf(report).flatMap(({ location, trace = [] }) => (location ? [location, ...trace] : trace));
  return [...report.coverage.analyzed, ...report.coverage.readByModel, ...places.map(({ path }) => path)];
}

/** Each partial report holds all before it, so of a burst only the first and the last need to be sent. */
function spacedOut(deliver: (report: Report) => void) {
  let waiting: Report | undefined;
  let pause: NodeJS.Timeout | undefined;
  const send = (report: Report): void => {
    waiting = pause && report;
    if (pause) return;
    deliver(report);
    pause = setTimeout(() => {
      pause = undefined;
      if (waiting) send(waiting);
    }, PARTIAL_REPORT_GAP_MS);
  };
  return { send, stop: () => clearTimeout(pause) };
}
