import * as vscode from "vscode";
import type { Progress } from "../core/work";
import { type Envelope, isCancelled } from "../skills/envelope";
import { headlineOf } from "./findings/wording";
import type { EditorCall, Session } from "./session";

// Without a button, a notification shows about this many characters, and hides the rest.
const ONE_LINE = 55;

/** A notification turns `[label](target)` into a link, and a `command:` link would run. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export async function runWithProgress(session: Session, call: Omit<EditorCall, "caller">): Promise<Envelope> {
  const { envelope } = await withProgressBar("Assay", (onProgress, token) =>
    session.call({ ...call, caller: "user", isFromCommand: true, onProgress }, token),
  );
  announce(envelope);
  return envelope;
}

/** Says how a command ended, without waiting for the user's answer. */
export function announce(envelope: Envelope): void {
  if (isCancelled(envelope)) return;
  if (!envelope.ok) {
    const message = withoutLinks(`${envelope.message} ${envelope.hint ?? ""}`);
    return void vscode.window.showErrorMessage(message, ...(message.length > ONE_LINE ? ["OK"] : []));
  }
  if ("data" in envelope && envelope.data.kind === "modelCheck") {
    const show = envelope.data.hasPassed ? "showInformationMessage" : "showWarningMessage";
    return void vscode.window[show](withoutLinks(envelope.data.summary), "OK");
  }
  const headline = announcementOf(envelope);
  const show = envelope.truncated || envelope.type === "summary" ? "showWarningMessage" : "showInformationMessage";
  if (!headline) return;
  void vscode.window[show](withoutLinks(headline), "Show Report").then((choice) => {
    if (choice) void vscode.commands.executeCommand("assay.showReport");
  });
}

export function withProgressBar<Result>(
  title: string,
  run: (onProgress: (progress: Progress) => void, token: vscode.CancellationToken) => Promise<Result>,
): Thenable<Result> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (bar, token) => {
    let shownPercent = 0;
    return run(({ message, done, total }) => {
      const percent = done && total ? (100 * done) / total : shownPercent;
      bar.report({ message: withoutLinks(message), increment: percent - shownPercent || undefined });
      shownPercent = percent;
    }, token);
  });
}

/** Nothing, for a result that its command shows in full. */
function announcementOf(envelope: Extract<Envelope, { ok: true }>): string | undefined {
  if (envelope.type === "summary") return `${envelope.model} answered only in prose, which could not be checked.`;
  const { data } = envelope;
  if (!("categories" in data)) return undefined;
  return `${headlineOf(data)}. ${data.summary}`;
}
