import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { fence, oneLine } from "../../core/text";
import { BASELINE_FILE } from "../../findings/baselineFile";
import { locationLabel } from "../../findings/labels";
import { answered, askForLine } from "../asking";
import type { Commands } from "../deferred";
import { checkWrite } from "../destinations";
import { withoutLinks } from "../notifications";
import type { Session } from "../session";
import { exists, revealText, writeText } from "../texts";
import { abilitiesOf, type Action, ACTIONS } from "./abilities";
import { acceptInBaseline } from "./acceptInBaseline";
import { addressOfPlace, type Board } from "./board";
import type { ReviewComments } from "./comments";
import { GUIDANCE_FILE, guidanceAddition, suggestedGuidance } from "./guidanceLine";
import { ignoreWithComment } from "./ignoreWithComment";
import type { LedgerEntry } from "./ledger";
import { rulePage } from "./rulePages";

const LINES_AROUND = 12;

/** The commands on one finding. Each takes its key, its row or its thread; from the palette, the one at the cursor. */
export function findingCommands(
  session: Session,
  board: Board,
  comments: ReviewComments,
  proposeFix: (entry: LedgerEntry) => Promise<unknown>,
): Commands {
  const on = (action: Action, run: (entry: LedgerEntry, ...more: unknown[]) => Promise<unknown>) => ({
    [action]: async (argument?: unknown, ...more: unknown[]) => {
      const key = comments.keyOf(argument) ?? (argument as { key?: string } | undefined)?.key ?? argument;
      const entry = typeof key === "string" ? board.ledger.get(key) : await pickFinding(board, action);
      if (entry && abilitiesOf(entry).includes(action) && !entry.place.isGone) return run(entry, ...more);
      throw new AssayError("INVALID_ARGS", "That finding is no longer open.", "Run the review or scan again.");
    },
  });
  const { showRule } = on("showRule", ({ finding }) => showRulePage(finding.rule));
  return {
    ...on("proposeFix", proposeFix),
    ...on("explainFinding", explainInChat),
    ...on("dismissFinding", (entry) => dismiss(entry, board)),
    ...on("undismissFinding", (entry) => board.undismiss(entry)),
    ...on("suppressFinding", (entry, reason) => suppress(entry, session, board, reason)),
    ...on("acceptFinding", (entry, reason) => accept(entry, session, board, reason)),
    ...on("neverSayAgain", (entry, line) => neverSayAgain(entry, board, line)),
    // A diagnostic's link names the rule itself.
    showRule: (argument) => (pageOf(argument) ? showRulePage(String(argument)) : showRule?.(argument)),
  };
}

async function pickFinding(board: Board, action: Action): Promise<LedgerEntry> {
  const editor = vscode.window.activeTextEditor;
  const offers = (entry: LedgerEntry) => abilitiesOf(entry).includes(action) && !entry.place.isGone;
  const atCursor = editor ? board.at(editor.document.uri, editor.selection).filter(offers) : [];
  if (atCursor.length === 1 && atCursor[0]) return atCursor[0];
  const entries = atCursor.length > 0 ? atCursor : board.ledger.entries.filter(offers);
  if (entries.length === 0) throw new AssayError("INVALID_ARGS", "There is no finding that this applies to.");
  const items = entries.map((entry) => {
    return { entry, label: oneLine(entry.finding.title), description: locationLabel(entry.place.location) };
  });
  const options = { placeHolder: "Which finding?", matchOnDescription: true };
  return answered(await vscode.window.showQuickPick(items, options)).entry;
}

function pageOf(rule: unknown): string | undefined {
  return typeof rule === "string" ? rulePage({ rule, origin: "analysis" }) : undefined;
}

async function showRulePage(rule: string): Promise<void> {
  await vscode.commands.executeCommand("markdown.showPreviewToSide", vscode.Uri.file(pageOf(rule) ?? ""));
}

async function dismiss(entry: LedgerEntry, board: Board): Promise<void> {
  await board.dismiss(entry);
  vscode.window.setStatusBarMessage("Dismissed. “Assay: Restore Dismissed Finding” brings it back.", 5000);
}

async function explainInChat({ finding, place, trace }: LedgerEntry): Promise<void> {
  if (vscode.workspace.getConfiguration("chat").get("disableAIFeatures")) {
    throw new AssayError("INVALID_ARGS", "Chat is turned off.", "Turn off the setting chat.disableAIFeatures.");
  }
  const steps = (trace.length > 0 ? trace : [place]).map(
    ({ location }) => `${locationLabel(location)}: ${location.quote}`,
  );
  // The chat box reads a word that starts with #, @ or / as a reference, even inside a fence.
  const details = [finding.title, finding.explanation, ...steps].join("\n").replace(/(?<=^|\s)[#@/](?=\w)/g, "$& ");
  const question = "how this finding goes wrong, whether it is real, and how to fix it.";
  // Chat sends the selection along, and the line alone is too little to judge.
  const { line, endLine } = place.location;
  const around = new vscode.Range(Math.max(line - 1 - LINES_AROUND, 0), 0, endLine + LINES_AROUND, 0);
  await revealText(addressOfPlace(place), around);
  await vscode.commands.executeCommand("workbench.action.chat.open", {
    query: `@assay /explain ${question}\n${fence(details)}`,
  });
}

async function suppress(entry: LedgerEntry, session: Session, board: Board, givenReason: unknown): Promise<unknown> {
  const reason = await lineFrom(givenReason, {
    title: `Ignore ${entry.finding.rule} here`,
    prompt: "Why is this safe? The comment says so to your team.",
  });
  const placement = await ignoreWithComment(entry, reason, session, board);
  if ("refusal" in placement) void showRefusal(placement.refusal, entry, reason);
  return placement;
}

/** The reason that was meant for the comment serves the baseline too. */
async function showRefusal(refusal: string, entry: LedgerEntry, reason: string): Promise<void> {
  const [offer, hint] = abilitiesOf(entry).includes("acceptFinding")
    ? [[ACTIONS.acceptFinding], ""]
    : [[], " You can dismiss the finding."];
  const message = withoutLinks(`No comment was added. ${refusal}${hint}`);
  if ((await vscode.window.showWarningMessage(message, ...offer, "OK")) !== ACTIONS.acceptFinding) return;
  await vscode.commands.executeCommand("assay.acceptFinding", entry.key, reason);
}

async function accept(entry: LedgerEntry, session: Session, board: Board, givenReason: unknown): Promise<string> {
  const reason = await lineFrom(givenReason, {
    title: withoutLinks(`Accept ${entry.finding.rule} in the baseline`),
    prompt: `Why is this acceptable? ${BASELINE_FILE} says so to your team.`,
  });
  const summary = await acceptInBaseline(entry, reason, session, board);
  void vscode.window.showInformationMessage(withoutLinks(summary), "OK");
  return summary;
}

/** The user reads and may change the line first: a model wrote its words, and every later review will obey them. */
async function neverSayAgain(entry: LedgerEntry, board: Board, givenLine: unknown): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(entry.place.file));
  if (!folder) {
    const hint = "Put the rule in the setting assay.reviewGuidance.";
    throw new AssayError("INVALID_ARGS", "This file belongs to no project that could keep the rule.", hint);
  }
  const value = suggestedGuidance(entry.finding);
  const line = await lineFrom(givenLine, {
    title: "Never say this again",
    prompt: `This line is added to ${GUIDANCE_FILE}.`,
    value,
  });
  await addGuidance(vscode.Uri.joinPath(folder.uri, GUIDANCE_FILE), line);
  await board.dismiss(entry);
  vscode.window.setStatusBarMessage(`Added to ${GUIDANCE_FILE}.`, 5000);
}

async function addGuidance(uri: vscode.Uri, line: string): Promise<void> {
  await checkWrite(uri, { role: "guidance", isOwn: () => true });
  if (!exists(uri.toString())) return writeText(uri, guidanceAddition("", line));
  const guidance = await vscode.workspace.openTextDocument(uri);
  const edit = new vscode.WorkspaceEdit();
  edit.insert(uri, guidance.positionAt(Infinity), guidanceAddition(guidance.getText(), line));
  if ((await vscode.workspace.applyEdit(edit)) && (!guidance.isDirty || (await guidance.save()))) return;
  throw new AssayError("INVALID_ARGS", `${GUIDANCE_FILE} could not be saved.`, "Open it, and add the line yourself.");
}

/** The line that the command was given, or else the user's. */
async function lineFrom(given: unknown, options: vscode.InputBoxOptions): Promise<string> {
  return typeof given === "string" ? given : askForLine(options, "Write a few words, or press Escape.");
}
