import { posix } from "node:path";
import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import type { Placement } from "../../findings/suppressionComment";
import { type Entry, isOpen } from "../../store/entry";
import type { Store } from "../../store/store";
import type { Session } from "../session";
import { extensionOfLanguage } from "../subjects";
import { addressOfPlace, loadText, revealText } from "../texts";

/** Writes the comment, or gives the reason why none can stand there. */
export async function ignoreWithComment(
  entry: Entry,
  reason: string,
  session: Session,
  store: Store,
): Promise<Placement> {
  const address = addressOfPlace(entry.place);
  const text = await loadText(address);
  const { version } = text;
  const others = store
    .entriesIn(address.file)
    .filter((other) => isOpen(other) && other.finding.rule === entry.finding.rule)
    .filter(({ place }) => place.location.cell === address.cell && place.revision === undefined);
  const args = {
    code: text.getText(),
    filename: posix.basename(text.uri.path),
    extension: address.cell || text.isUntitled ? extensionOfLanguage(text.languageId) : undefined,
    rule: entry.finding.rule,
    reason,
    line: entry.place.location.line,
    otherLines: others.map(({ place }) => place.location.line),
  };
  const progress = { location: vscode.ProgressLocation.Window, title: "Assay: checking the comment" };
  const { envelope } = await vscode.window.withProgress(progress, () =>
    session.call({ name: "comment_place", args, caller: "user" }),
  );
  if (!envelope.ok) throw new AssayError(envelope.code, envelope.message, envelope.hint);
  if (!("data" in envelope) || envelope.data.kind !== "comment") throw new Error("No place for the comment came back.");
  const { placement } = envelope.data;
  if ("refusal" in placement) return placement;

  const edit = new vscode.WorkspaceEdit();
  edit.insert(text.uri, new vscode.Position(placement.line - 1, 0), `${placement.comment}\n`);
  if (text.version !== version || !(await vscode.workspace.applyEdit(edit))) {
    throw new AssayError(
      "INVALID_ARGS",
      "The code has changed or is read-only, so no comment was added.",
      "Try again.",
    );
  }
  const end = new vscode.Position(placement.line - 1, placement.comment.length);
  await revealText(address, new vscode.Range(end, end));
  return placement;
}
