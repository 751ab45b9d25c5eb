import * as vscode from "vscode";
import type { Remedy } from "../core/advice";
import type { Progress } from "../core/work";
import type { Report } from "../findings/report";
import { type Envelope, reportsOf } from "../skills/envelope";
import type { ToolCall } from "../skills/jobs";
import type { SkillCall, Host, SkillRunner } from "../skills/runner";
import { withSignal } from "./cancellation";

export interface EditorCall
  extends ToolCall, Omit<SkillCall, "name" | "args" | "signal" | "onPartialReport" | "onRemedies"> {
  /** The editor whose text went in as inline text. */
  inlineUri?: vscode.Uri;
  /** Nobody asked for it, as on a save: its findings show in the code, and it is not "the last report". */
  isBackground?: boolean;
  /** Chat and agents show a result themselves. For a command, the editor's views must. */
  isFromCommand?: boolean;
}

/** An envelope, and the way from its paths to the editor's files. */
export interface Result {
  envelope: Envelope;
  /** What would mend the failure that the envelope tells of. */
  remedies?: Remedy[];
  /** Nothing for inline text that stands in no editor. */
  uriOf(path: string): vscode.Uri | undefined;
}

/** One call on its way, as the views see it. */
export interface SessionRun extends Pick<Result, "uriOf"> {
  call: EditorCall;
  /** As `Date.now()`. A file edited since then may differ from what the call read. */
  startedAt: number;
}

/** The window's one way into the services. Views learn of every report here, whoever asked for it. */
export class Session implements vscode.Disposable {
  private readonly closing = new AbortController();
  private readonly reported = new vscode.EventEmitter<Result & { run: SessionRun }>();
  private readonly partlyReported = new vscode.EventEmitter<{ run: SessionRun; report: Report }>();
  private readonly progressed = new vscode.EventEmitter<{ call: ToolCall; progress: Progress }>();
  private readonly ended = new vscode.EventEmitter<Result & { run: SessionRun }>();
  readonly onDidReport = this.reported.event;
  readonly onDidReportPartly = this.partlyReported.event;
  readonly onDidProgress = this.progressed.event;
  /** Every call, however it ended. */
  readonly onDidEnd = this.ended.event;

  constructor(
    readonly host: Host,
    private readonly runner: Pick<SkillRunner, "call">,
  ) {}

  async call(call: EditorCall, token?: vscode.CancellationToken): Promise<Result> {
    const { inlineUri, isBackground, isFromCommand, ...skillCall } = call;
    const run = { call, startedAt: Date.now(), uriOf: await this.urisFor(call) };
    const onProgress = (progress: Progress) => {
      call.onProgress?.(progress);
      this.progressed.fire({ call, progress });
    };
    const onPartialReport = (report: Report) => this.partlyReported.fire({ run, report });
    let remedies: Remedy[] | undefined;
    const listeners = { onProgress, onPartialReport, onRemedies: (latest: Remedy[]) => (remedies = latest) };
    const callUntil = (signal: AbortSignal) => this.runner.call({ ...skillCall, ...listeners, signal });
    const envelope = await (token
      ? withSignal(token, (signal) => callUntil(AbortSignal.any([signal, this.closing.signal])))
      : callUntil(this.closing.signal));
    const result = { envelope, remedies, uriOf: run.uriOf };
    if (reportsOf(envelope).length > 0) this.reported.fire({ ...result, run });
    this.ended.fire({ ...result, run });
    return result;
  }

  async resultOf(call: ToolCall & Pick<EditorCall, "inlineUri">, envelope: Envelope): Promise<Result> {
    return { envelope, uriOf: await this.urisFor(call) };
  }

  dispose(): void {
    this.closing.abort();
    for (const emitter of [this.reported, this.partlyReported, this.progressed, this.ended]) emitter.dispose();
  }

  private async urisFor(call: ToolCall & Pick<EditorCall, "inlineUri">): Promise<Result["uriOf"]> {
    if (isInline(call)) return () => call.inlineUri;
    const opened = vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
    // From the folder as it was opened: under its real path, the editor would take a file for another one.
    const [only] = opened;
    if (only && opened.length === 1) return (path) => vscode.Uri.joinPath(only.uri, path);
    const folders = await this.folderNames();
    return (path) => {
      const index = folders.findIndex((name) => path.startsWith(`${name}/`));
      const [name, root] = [folders[index], opened[index]?.uri];
      return name && root ? vscode.Uri.joinPath(root, path.slice(name.length)) : undefined;
    };
  }

  /** None while a setting is wrong: the call itself then says so. */
  private async folderNames(): Promise<string[]> {
    try {
      return (await this.host.workspace(this.host.settings())).folders.map(({ name }) => name);
    } catch {
      return [];
    }
  }
}

/** Takes arguments before they are validated. */
export function isInline({ args }: ToolCall): boolean {
  return (args?.code ?? args?.content ?? undefined) !== undefined;
}
