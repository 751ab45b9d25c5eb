import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { count, fence } from "../../core/text";
import { BASELINE_FILE } from "../../findings/baselineFile";
import { locationLabel } from "../../findings/labels";
import type { Entry } from "../../store/entry";
import type { Store } from "../../store/store";
import { askForLine } from "../asking";
import type { Commands } from "../deferred";
import { checkWrite, isSaved } from "../destinations";
import type { FixPreview } from "../fixing/preview";
import { notify, withoutLinks } from "../notifications";
import { addressOfPlace, exists, revealText, writeText } from "../texts";
import type { Findings } from "../tracking/start";
import { abilitiesOf, type Action, ACTIONS } from "./abilities";
import { acceptInBaseline } from "./acceptInBaseline";
import { Chooser, type Chosen, current } from "./chooser";
import type { ReviewComments } from "./comments";
import { GUIDANCE_FILE, guidanceAddition, suggestedGuidance } from "./guidanceLine";
import { ignoreWithComment } from "./ignoreWithComment";
import { rulePage } from "./rulePages";

const LINES_AROUND = 12;

/** The commands on findings. Each takes a key, a row or a thread, and some take several. */
export function findingCommands(findings: Findings, comments: ReviewComments, fixes: FixPreview): Commands {
  const { store } = findings;
  const chooser = new Chooser(findings, comments);
  const onSeveral = (action: Action, run: (entries: Chosen, given: unknown) => Promise<unknown>) => ({
    [action]: async (...args: unknown[]) => run(await chooser.choose(action, args), args[1]),
  });
  const on = (action: Action, run: (entry: Entry, given: unknown) => Promise<unknown>) => ({
    [action]: async (...args: unknown[]) => run((await chooser.choose(action, args.slice(0, 1)))[0], args[1]),
  });
  const { showRule } = on("showRule", ({ finding }) => showRulePage(finding.rule));
  return {
    ...on("proposeFix", (entry) => fixes.propose(entry)),
    ...on("explainFinding", explainInChat),
    ...onSeveral("dismissFinding", (entries) => dismiss(entries, store)),
    ...onSeveral("undismissFinding", (entries) => store.restore(entries)),
    ...on("suppressFinding", (entry, reason) => suppress(entry, findings, reason)),
    ...onSeveral("acceptFinding", (entries, reason) => accept(entries, findings, reason)),
    ...on("neverSayAgain", (entry, line) => neverSayAgain(entry, store, line)),
    // A diagnostic's link names the rule itself.
    showRule: (...args) => (pageOf(args[0]) ? showRulePage(String(args[0])) : showRule?.(...args)),
  };
}

function pageOf(rule: unknown): string | undefined {
  return typeof rule === "string" ? rulePage({ rule, origin: "analysis" }) : undefined;
}

async function showRulePage(rule: string): Promise<void> {
  await vscode.commands.executeCommand("markdown.showPreviewToSide", vscode.Uri.file(pageOf(rule) ?? ""));
}

async function dismiss(entries: Chosen, store: Store): Promise<void> {
  await store.dismiss(entries);
  const [what, them] = entries.length > 1 ? [` ${count(entries.length, "finding")}`, "them"] : ["", "it"];
  vscode.window.setStatusBarMessage(`Dismissed${what}. “Assay: Restore Dismissed Finding” brings ${them} back.`, 5000);
}

async function explainInChat({ finding, place, trace }: Entry): Promise<void> {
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

async function suppress(entry: Entry, { session, store }: Findings, givenReason: unknown): Promise<unknown> {
  const reason = await lineFrom(givenReason, {
    title: `Ignore ${entry.finding.rule} here`,
    prompt: "Why is this safe? The comment says so to your team.",
  });
  const placement = await ignoreWithComment(current(entry, store), reason, session, store);
  if ("refusal" in placement) void showRefusal(placement.refusal, entry, reason);
  return placement;
}

/** The reason that was meant for the comment serves the baseline too. */
async function showRefusal(refusal: string, entry: Entry, reason: string): Promise<void> {
  const [offer, hint] = abilitiesOf(entry).includes("acceptFinding")
    ? [[ACTIONS.acceptFinding], ""]
    : [[], " You can dismiss the finding."];
  const message = withoutLinks(`No comment was added. ${refusal}${hint}`);
  if ((await vscode.window.showWarningMessage(message, ...offer, "OK")) !== ACTIONS.acceptFinding) return;
  await vscode.commands.executeCommand("assay.acceptFinding", entry.key, reason);
}

async function accept(entries: Chosen, findings: Findings, givenReason: unknown): Promise<string> {
  const what = entries.length > 1 ? count(entries.length, "finding") : entries[0].finding.rule;
  const reason = await lineFrom(givenReason, {
    title: withoutLinks(`Accept ${what} in the baseline`),
    prompt: `Why is this acceptable? ${BASELINE_FILE} says so to your team.`,
  });
  const summary = await acceptInBaseline(entries, reason, findings);
  notify("Information", summary);
  return summary;
}

/** The user reads and may change the line first: a model wrote its words, and every later review will obey them. */
async function neverSayAgain(entry: Entry, store: Store, givenLine: unknown): Promise<void> {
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
  await store.dismiss([entry]);
  vscode.window.setStatusBarMessage(`Added to ${GUIDANCE_FILE}.`, 5000);
}

async function addGuidance(uri: vscode.Uri, line: string): Promise<void> {
  await checkWrite(uri, { role: "guidance", isOwn: () => true });
  if (!exists(uri.toString())) return writeText(uri, guidanceAddition("", line));
  const guidance = await vscode.workspace.openTextDocument(uri);
  const edit = new vscode.WorkspaceEdit();
  edit.insert(uri, guidance.positionAt(Infinity), guidanceAddition(guidance.getText(), line));
  if ((await vscode.workspace.applyEdit(edit)) && (await isSaved(guidance))) return;
  throw new AssayError("INVALID_ARGS", `${GUIDANCE_FILE} could not be saved.`, "Open it, and add the line yourself.");
}

/** The line that the command was given, or else the user's. */
async function lineFrom(given: unknown, options: vscode.InputBoxOptions): Promise<string> {
  return typeof given === "string" ? given : askForLine(options, "Write a few words, or press Escape.");
}
