import * as vscode from "vscode";
import { type Remedy, remediesIn } from "../core/advice";
import { problemOf } from "../core/errors";
import type { Progress } from "../core/work";
import { type Envelope, errorEnvelope, isCancelled } from "../skills/envelope";
import { headlineOf } from "./findings/wording";
import type { EditorCall, Session } from "./session";
import { type Button, buttonsFor, editorWording } from "./setup/remedies";

// Without a button, a notification shows about this many characters, and hides the rest.
const ONE_LINE = 55;
const SHOW_REPORT: Button = { title: "Show Report", command: "assay.showReport" };

/** A notification turns `[label](target)` into a link, and a `command:` link would run. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export async function runWithProgress(session: Session, call: Omit<EditorCall, "caller">): Promise<Envelope> {
  const { envelope, remedies } = await withProgressBar("Assay", (onProgress, token) =>
    session.call({ ...call, caller: "user", isFromCommand: true, onProgress }, token),
  );
  announce(envelope, remedies);
  return envelope;
}

/** Says how a command ended, with a button for each next step, and does not wait for the user's answer. */
export function announce(envelope: Envelope, remedies: readonly Remedy[] = []): void {
  if (isCancelled(envelope)) return;
  const buttons = buttonsFor(remedies);
  if (!envelope.ok) return notify("Error", `${envelope.message} ${envelope.hint ?? ""}`, buttons);
  if ("data" in envelope && envelope.data.kind === "modelCheck") {
    const { hasPassed, summary } = envelope.data;
    if (hasPassed) return notify("Information", summary);
    return notify("Warning", summary, buttonsFor([{ step: "selectModel" }, { step: "pullModel" }]));
  }
  const headline = announcementOf(envelope);
  const level = envelope.truncated || envelope.type === "summary" ? "Warning" : "Information";
  // More than three buttons do not fit in a row.
  if (headline) notify(level, headline, [...buttons.slice(0, 2), SHOW_REPORT]);
}

export function announceError(error: unknown): Envelope {
  const { envelope, remedies } = outcomeOfError(error);
  announce(envelope, remedies);
  return envelope;
}

/** What was thrown in the editor, as a failed call would give it. */
export function outcomeOfError(error: unknown): { envelope: Envelope; remedies: Remedy[] } {
  return { envelope: errorEnvelope(error, editorWording), remedies: remediesIn(problemOf(error).advice) };
}

export function notify(level: "Information" | "Warning" | "Error", text: string, buttons: Button[] = []): void {
  const message = withoutLinks(text);
  const titles = buttons.length === 0 && message.length > ONE_LINE ? ["OK"] : buttons.map(({ title }) => title);
  void vscode.window[`show${level}Message`](message, ...titles).then((choice) => {
    const chosen = buttons.find(({ title }) => title === choice);
    if (chosen) void vscode.commands.executeCommand(chosen.command, ...(chosen.arguments ?? []));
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
