import * as vscode from "vscode";
import { BASELINE_FILE } from "../findings/baselineFile";
import type { Envelope } from "../skills/envelope";
import { answered, pickFolder, uriIn } from "./asking";
import type { Commands } from "./deferred";
import { acceptAllInBaseline } from "./findings/acceptInBaseline";
import { announce, notify, runWithProgress } from "./notifications";
import type { Findings } from "./tracking/start";

/** The commands that bring a file in or write one. Each takes the Uri that it would ask for. */
export function fileCommands(findings: Findings): Commands {
  const { session } = findings;
  return {
    importSarif: async (argument) => {
      const dialog = { title: "Import SARIF", openLabel: "Import", filters: { SARIF: ["sarif", "json"] } };
      const files = uriIn(argument)
        ? [argument as vscode.Uri]
        : answered(await vscode.window.showOpenDialog({ ...dialog, canSelectMany: true }));
      const args = { model: session.host.settings().model, folder: (await pickFolder()).fsPath };
      const userOptions = { importFiles: files.map(({ fsPath }) => fsPath) };
      return runWithProgress(session, { name: "pentest_folder", args, userOptions });
    },
    updateBaseline: async (argument) => acceptAll(uriIn(argument) ?? (await pickFolder()), findings),
    generateValidateCommand: async (argument) => {
      const folder = uriIn(argument) ?? (await pickFolder());
      const envelope = await runWithProgress(session, {
        name: "validate_generate_command",
        args: { folder: folder.fsPath },
      });
      if ("data" in envelope && envelope.data.kind === "validateCommand") {
        const content = envelope.data.markdown;
        await vscode.window.showTextDocument(
          await vscode.workspace.openTextDocument({ language: "markdown", content }),
        );
        vscode.window.setStatusBarMessage("Save this as validate.md, and reviews will read it.", 10_000);
      }
      return envelope;
    },
  };
}

async function acceptAll(folder: vscode.Uri, findings: Findings): Promise<Envelope> {
  const envelope = await acceptAllInBaseline(folder, findings);
  if (!("data" in envelope) || envelope.data.kind !== "acceptance") return (announce(envelope), envelope);
  const baseline = vscode.Uri.joinPath(vscode.workspace.getWorkspaceFolder(folder)?.uri ?? folder, BASELINE_FILE);
  await vscode.window.showTextDocument(baseline);
  notify("Information", envelope.data.summary);
  return envelope;
}
