import * as vscode from "vscode";
import { BackgroundAnalysis } from "./background/analysis";
import { changeCommands } from "./changeCommands";
import { startModelProvider } from "./chat/provider";
import type { Commands, Editor } from "./deferred";
import { fileCommands } from "./fileCommands";
import { findingCommands } from "./findings/actions";
import { Board } from "./findings/board";
import { ReviewComments } from "./findings/comments";
import { showFindingsAsProblems } from "./findings/problems";
import { offerQuickFixes } from "./findings/quickFixes";
import { trackFindings } from "./findings/tracking";
import { FindingsView } from "./findings/view";
import { FixPreview } from "./fixing/preview";
import { editorHost } from "./host";
import { announceError } from "./notifications";
import { Reports } from "./report/reports";
import { RoutesView } from "./routes/view";
import { runCommands } from "./runCommands";
import { ScoreLens } from "./scoreLens";
import { ThreadRunner } from "./services/threadRunner";
import { Session } from "./session";
import { setupCommands } from "./setup/commands";
import { introduceSample } from "./setup/sample";
import { StatusItem } from "./setup/statusItem";

/** Wires every view and command to the window's one session. */
export async function startEditor(context: vscode.ExtensionContext): Promise<Editor> {
  const { extensionUri, secrets, subscriptions, workspaceState } = context;
  const own = <Owned extends vscode.Disposable>(owned: Owned) => (subscriptions.push(owned), owned);
  const log = vscode.window.createOutputChannel("Assay", { log: true });
  const host = editorHost(secrets, log);
  const runner = new ThreadRunner(host);
  const session = own(new Session(host, runner));

  const board = own(new Board(session, workspaceState));
  const comments = own(new ReviewComments(board, vscode.Uri.joinPath(extensionUri, "media", "icon.png")));
  const reports = own(new Reports(session, board, own(new ScoreLens(session, board)), context));
  subscriptions.push(trackFindings(board), showFindingsAsProblems(board), offerQuickFixes(board));
  // Before any analysis, whose findings are newer.
  await reports.restore();
  const fixes = own(new FixPreview(session, board, own(new BackgroundAnalysis(session, board))));

  const commands: Commands = {
    ...runCommands(session),
    ...changeCommands(session),
    ...fileCommands(session, reports.last),
    ...setupCommands(session, own(new StatusItem(session, secrets)), context, log),
    ...findingCommands(session, board, comments, (entry) => fixes.propose(entry)),
    ...own(new FindingsView(board, workspaceState)).commands,
    ...own(new RoutesView(session)).commands,
    ...reports.commands,
    ...fixes.commands,
  };
  const { provider, disposables } = startModelProvider(host, secrets);
  subscriptions.push(...disposables, runner, log);
  void introduceSample(context);
  return {
    runCommand: (id, args) => runCommand(commands, id, args),
    // These two need every service's declaration, so they load when they are first used.
    tool: async (name) => (await import("./tools")).editorTools(session).get(name),
    chat: async (...args) => (await import("./chat/participant")).chatHandler(session)(...args),
    models: provider,
  };
}

/** A failure is shown, and is the command's result. */
async function runCommand(commands: Commands, id: string, args: unknown[]): Promise<unknown> {
  try {
    const command = commands[id.replace(/^assay\./, "")];
    if (!command) throw new Error(`The command ${id} is missing.`);
    return await command(...args);
  } catch (error) {
    return announceError(error);
  }
}
