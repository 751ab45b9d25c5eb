import * as vscode from "vscode";
import type { Remedy } from "../core/advice";
import type { Progress } from "../core/work";
import type { Envelope } from "../skills/envelope";
import type { ToolCall } from "../skills/jobs";
import type { Host } from "../skills/runner";
import type { RecordedCall } from "../store/recording";
import type { Store } from "../store/store";
import { withSignal } from "./cancellation";
import type { ThreadRunner } from "./services/threadRunner";
import { urisInWorkspace } from "./uris";

export interface EditorCall
  extends ToolCall, Omit<RecordedCall, "name" | "args" | "signal" | "onPartialOutcome" | "onRemedies"> {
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
}

/** The window's one way into the services. The store learns of every report here, whoever asked for it. */
export class Session implements vscode.Disposable {
  private readonly closing = new AbortController();
  private readonly progressed = new vscode.EventEmitter<{ call: ToolCall; progress: Progress }>();
  private readonly ended = new vscode.EventEmitter<Result & { run: SessionRun }>();
  readonly onDidProgress = this.progressed.event;
  /** Every call, however it ended. */
  readonly onDidEnd = this.ended.event;

  constructor(
    readonly host: Host,
    private readonly runner: ThreadRunner,
    private readonly store: Store,
  ) {}

  async call(call: EditorCall, token?: vscode.CancellationToken): Promise<Result> {
    const { inlineUri, isBackground, isFromCommand, ...skillCall } = call;
    const run = { call, uriOf: await this.urisFor(call) };
    const onProgress = (progress: Progress) => {
      call.onProgress?.(progress);
      this.progressed.fire({ call, progress });
    };
    const ticket = this.store.begin({ ...call, uriOf: (path) => run.uriOf(path)?.toString() });
    let remedies: Remedy[] | undefined;
    const listeners = {
      onProgress,
      onPartialOutcome: ticket.report,
      onRemedies: (latest: Remedy[]) => (remedies = latest),
    };
    const callUntil = (signal: AbortSignal) => this.runner.call({ ...skillCall, ...listeners, signal });
    const outcome = await (token
      ? withSignal(token, (signal) => callUntil(AbortSignal.any([signal, this.closing.signal])))
      : callUntil(this.closing.signal));
    await ticket.end(outcome);
    const result = { envelope: outcome.envelope, remedies, uriOf: run.uriOf };
    this.ended.fire({ ...result, run });
    return result;
  }

  async resultOf(call: ToolCall & Pick<EditorCall, "inlineUri">, envelope: Envelope): Promise<Result> {
    return { envelope, uriOf: await this.urisFor(call) };
  }

  dispose(): void {
    this.closing.abort();
    for (const emitter of [this.progressed, this.ended]) emitter.dispose();
  }

  private async urisFor(call: ToolCall & Pick<EditorCall, "inlineUri">): Promise<Result["uriOf"]> {
    return isInline(call) ? () => call.inlineUri : urisInWorkspace(this.host);
  }
}

/** Takes arguments before they are validated. */
function isInline({ args }: ToolCall): boolean {
  return (args?.code ?? args?.content ?? undefined) !== undefined;
}
