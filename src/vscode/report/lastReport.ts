import { setImmediate as nextTurn } from "node:timers/promises";
import * as vscode from "vscode";
import { isInline, type Result, type SessionRun, type Session } from "../session";
import { parseStoredReport, STORED_REPORT_VERSION } from "./storedReport";

export interface TitledResult extends Result {
  /** What was looked at, in a few words. */
  subject: string;
}

/** Keeps the report that was last asked for in the workspace's own storage, so that it survives a reload. */
export class LastReport {
  current?: TitledResult;
  private writing: Thenable<unknown> = Promise.resolve();

  constructor(
    private readonly folder: vscode.Uri | undefined,
    private readonly session: Session,
  ) {}

  keep({ call, uriOf, startedAt }: SessionRun, envelope: Result["envelope"]): void {
    const subject = subjectLabel(call.args);
    this.current = { envelope, uriOf, subject };
    const { file } = this;
    if (!file) return;
    const inline = { isInline: isInline(call), inlineUri: call.inlineUri?.toString() };
    const stored = { version: STORED_REPORT_VERSION, tool: call.name, startedAt, subject, ...inline, envelope };
    const write = () =>
      vscode.workspace.fs
        .writeFile(file, Buffer.from(JSON.stringify(stored)))
        .then(undefined, () => this.session.host.log("The last report could not be stored."));
    // Not in the turn in which the views take the report in.
    this.writing = this.writing.then(() => nextTurn()).then(write);
  }

  /** A file that is missing, damaged or of a later version is as good as no report. */
  async restore(): Promise<(TitledResult & { tool: string; startedAt: number }) | undefined> {
    try {
      if (!this.file) return undefined;
      const text = Buffer.from(await vscode.workspace.fs.readFile(this.file)).toString();
      const { tool, startedAt, subject, envelope, ...stored } = parseStoredReport(text);
      const inlineUri = stored.inlineUri ? vscode.Uri.parse(stored.inlineUri) : undefined;
      const call = { name: tool, args: stored.isInline ? { code: "" } : {}, inlineUri };
      const result = { ...(await this.session.resultOf(call, envelope)), subject, tool, startedAt };
      return this.current ? undefined : (this.current = result);
    } catch {
      return undefined;
    }
  }

  private get file(): vscode.Uri | undefined {
    return this.folder && vscode.Uri.joinPath(this.folder, "last-report.json");
  }
}

export function subjectLabel({
  changes,
  sourcePath,
  folder,
  filename,
  startLine,
  endLine,
}: Record<string, unknown>): string {
  if (changes === "uncommitted" || changes === "staged") return `${changes} changes`;
  if (changes) return String(changes).includes("...") ? String(changes) : `changes since ${String(changes)}`;
  const path = String(sourcePath ?? folder ?? filename ?? "snippet");
  const root = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.fsPath === path || path === ".");
  const lines = startLine && endLine ? `, lines ${Number(startLine)} to ${Number(endLine)}` : "";
  return `${root?.name ?? vscode.workspace.asRelativePath(path)}${lines}`;
}
