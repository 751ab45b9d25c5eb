import * as vscode from "vscode";
import { AssayError, CancelledError } from "../core/errors";
import { EXPORT_FORMATS, type ExportFormat, exportResult } from "../findings/export/formats";
import { toJson } from "../findings/export/json";
import { isReport } from "../findings/export/recognize";
import type { Envelope } from "../skills/envelope";
import { pathInRepository } from "../workspace/git/discover";
import { answered } from "./asking";
import { checkWrite } from "./destinations";
import { withoutLinks } from "./notifications";
import { exists, writeText } from "./texts";

type Format = ExportFormat | "json";
type Destinations = [Format, vscode.Uri][];

const FORMATS = { ...EXPORT_FORMATS, json: { label: "JSON", extension: "json" } };
const ALL_FORMATS = Object.keys(FORMATS) as Format[];

/** With a format, `uri` is the file to write, and with "all" the folder. What is left out is asked for. */
export async function exportReport(envelope: Envelope | undefined, uri?: vscode.Uri, format?: unknown): Promise<void> {
  if (!envelope) {
    throw new AssayError("INVALID_ARGS", "There is no report yet.", "Review, scan or score something first.");
  }
  const given = [...ALL_FORMATS, "all" as const].find((known) => known === format);
  const choice = given ?? (await pickFormat());
  // The report card's title bar passes a Uri of its own, and no format.
  const target = given && uri;
  const destinations: Destinations =
    choice === "all"
      ? await filesIn(target ?? (await askForFolder()))
      : [[choice, target ?? (await askForFile(choice))]];

  for (const [, file] of destinations) await checkWrite(file, { role: "export", isOwn: isReport });
  const options = { pathPrefix: pathPrefix() };
  for (const [name, file] of destinations) {
    await writeText(file, name === "json" ? toJson(envelope) : exportResult(name, envelope, options));
  }
  const files = destinations.map(([, file]) => file);
  const message = withoutLinks(`Saved ${files.map((file) => vscode.workspace.asRelativePath(file)).join(", ")}.`);
  void vscode.window.showInformationMessage(message, ...(files.length === 1 ? ["Open"] : [])).then((answer) => {
    if (answer) void vscode.commands.executeCommand("vscode.open", files[0]);
  });
}

async function pickFormat(): Promise<Format | "all"> {
  const items = [
    ...ALL_FORMATS.map((format) => ({ format, label: FORMATS[format].label, description: fileNameOf(format) })),
    { format: "all" as const, label: "All of these", description: "into one folder" },
  ];
  return answered(await vscode.window.showQuickPick(items, { placeHolder: "Export the last report as" })).format;
}

async function askForFile(format: Format): Promise<vscode.Uri> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const { label, extension } = FORMATS[format];
  const defaultUri = folder && vscode.Uri.joinPath(folder, fileNameOf(format));
  return answered(await vscode.window.showSaveDialog({ defaultUri, filters: { [label]: [extension] } }));
}

async function askForFolder(): Promise<vscode.Uri> {
  const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
  const dialog = { defaultUri, canSelectFiles: false, canSelectFolders: true, openLabel: "Export Here" };
  return answered((await vscode.window.showOpenDialog(dialog))?.[0]);
}

async function filesIn(folder: vscode.Uri): Promise<Destinations> {
  const destinations: Destinations = ALL_FORMATS.map((name) => [name, vscode.Uri.joinPath(folder, fileNameOf(name))]);
  if (!destinations.some(([, file]) => exists(file.toString()))) return destinations;
  const question = "This folder already holds an exported report. Replace it?";
  if (await vscode.window.showWarningMessage(question, { modal: true }, "Replace")) return destinations;
  throw new CancelledError();
}

function fileNameOf(format: Format): string {
  return `assay-${format === "gitlab" ? "code-quality" : "report"}.${FORMATS[format].extension}`;
}

/** Code hosts want paths from the repository's root. */
function pathPrefix(): string | undefined {
  const [only, ...others] = vscode.workspace.workspaceFolders ?? [];
  return only && others.length === 0 ? pathInRepository(only.uri.fsPath) : undefined;
}
