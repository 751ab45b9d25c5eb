import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { groupBy } from "../../core/groupBy";
import { BASELINE_FILE } from "../../findings/baselineFile";
import type { Envelope } from "../../skills/envelope";
import type { ToolCall } from "../../skills/jobs";
import { acceptAllCall, acceptCall } from "../../store/acceptCalls";
import type { Entry } from "../../store/entry";
import { baselineWriter } from "../destinations";
import { withProgressBar } from "../notifications";
import type { Findings } from "../tracking/start";
import { current } from "./chooser";

const fsPathOf = (uri: string) => vscode.Uri.parse(uri).fsPath;

/** The files of so few findings are analysed at once. Their folders follow when the baseline is seen to change. */
const FEW = 10;

let lastAcceptance: Promise<unknown> = Promise.resolve();

/** Resolves to what was done, in words. Each workspace folder has a baseline of its own. */
export async function acceptInBaseline(entries: readonly Entry[], reason: string, findings: Findings): Promise<string> {
  const summaries: string[] = [];
  for (const [root, own] of groupBy(entries, ({ place }) => rootOf(vscode.Uri.parse(place.file)))) {
    const callFor = () => {
      const now = own.map((entry) => current(entry, findings.store));
      return acceptCall(now, reason, { root: root.uri.toString(), fsPathOf });
    };
    const envelope = await rewriteBaseline(root, callFor, findings, own);
    if (!envelope.ok) throw new AssayError(envelope.code, envelope.message, envelope.hint);
    if ("data" in envelope && envelope.data.kind === "acceptance") summaries.push(envelope.data.summary);
  }
  return summaries.join(" ");
}

/** All that a scan of the folder finds, and all that the window shows in it. */
export function acceptAllInBaseline(folder: vscode.Uri, findings: Findings): Promise<Envelope> {
  const callFor = () => acceptAllCall(findings.store, folder.toString(), fsPathOf);
  return rewriteBaseline(rootOf(folder), callFor, findings);
}

function rootOf(uri: vscode.Uri): vscode.WorkspaceFolder {
  const root = vscode.workspace.getWorkspaceFolder(uri);
  if (root) return root;
  throw new AssayError("PATH_DENIED", "A baseline belongs to a workspace folder.", "Open the folder first.");
}

/** One at a time, since each rewrites the file that the one before it wrote. */
function rewriteBaseline(
  root: vscode.WorkspaceFolder,
  callFor: () => ToolCall,
  findings: Findings,
  entries?: readonly Entry[],
): Promise<Envelope> {
  const { session, store, upkeep } = findings;
  const acceptance = lastAcceptance.then(() =>
    withProgressBar("Assay", async (onProgress, token) => {
      const write = await baselineWriter(vscode.Uri.joinPath(root.uri, BASELINE_FILE));
      const { envelope } = await session.call({ ...callFor(), caller: "user", onProgress }, token);
      if (!("data" in envelope) || envelope.data.kind !== "acceptance") return envelope;
      await write(envelope.data.text);
      onProgress({ message: "Updating the findings" });
      await store.rulesChanged();
      const isQuicker = entries && entries.length <= FEW && entries.every(({ run }) => run.kind !== "changes");
      if (isQuicker) await upkeep.lookAt(entries.map(({ job, place }) => ({ job, uri: place.file })));
      else await upkeep.catchUp();
      return envelope;
    }),
  );
  lastAcceptance = acceptance.catch(() => undefined);
  return acceptance;
}
