import * as vscode from "vscode";
import { AssayError } from "../core/errors";
import { BASELINE_FILE, formatBaseline, parseBaseline, withPaths } from "../findings/baselineFile";
import type { Envelope } from "../skills/envelope";
import { callFor } from "../skills/jobs";
import { answered, pickFolder, uriIn } from "./asking";
import type { Commands } from "./deferred";
import { baselineWriter } from "./destinations";
import { exportReport } from "./exportReport";
import { runWithProgress } from "./notifications";
import type { LastReport } from "./report/lastReport";
import type { Session } from "./session";

/** The commands that bring a file in or hand one out. Each takes the Uri that it would ask for. */
export function fileCommands(session: Session, last: LastReport): Commands {
  return {
    exportReport: (uri, format) => exportReport(last.current?.envelope, uriIn(uri), format),
    importSarif: async (argument) => {
      const dialog = { title: "Import SARIF", openLabel: "Import", filters: { SARIF: ["sarif", "json"] } };
      const files = uriIn(argument)
        ? [argument as vscode.Uri]
        : answered(await vscode.window.showOpenDialog({ ...dialog, canSelectMany: true }));
      const args = { model: session.host.settings().model, folder: (await pickFolder()).fsPath };
      const userOptions = { importFiles: files.map(({ fsPath }) => fsPath) };
      return runWithProgress(session, { name: "pentest_folder", args, userOptions });
    },
    updateBaseline: async (argument) => updateBaseline(session, uriIn(argument) ?? (await pickFolder())),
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

/** Scans a folder, and accepts what it finds for the whole team. */
async function updateBaseline(session: Session, folder: vscode.Uri): Promise<Envelope> {
  const { host } = session;
  const settings = host.settings();
  const root = vscode.workspace.getWorkspaceFolder(folder);
  if (!root) throw new AssayError("PATH_DENIED", "A baseline belongs to a workspace folder.", "Open the folder first.");
  const { folders } = await host.workspace(settings);
  // With several folders, a run's paths begin with the folder's name, and each folder keeps its own file.
  const prefix = folders.length > 1 ? `${folders[root.index]?.name}/` : "";
  const file = vscode.Uri.joinPath(root.uri, BASELINE_FILE);
  const write = await baselineWriter(file);
  const saveBaseline = async (text: string) => {
    const own = parseBaseline(BASELINE_FILE, text).filter(({ path }) => path.startsWith(prefix));
    await write(formatBaseline(own.map((entry) => withPaths(entry, (path) => path.slice(prefix.length)))));
    await vscode.window.showTextDocument(file);
  };
  const call = callFor("scan", { path: folder.fsPath, isFolder: true }, settings.model);
  return runWithProgress(session, { ...call, userOptions: { saveBaseline } });
}
