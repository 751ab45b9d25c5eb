import { posix } from "node:path";
import * as vscode from "vscode";
import type { JobSubject } from "../skills/jobs";
import { writeNotebook } from "../fix/notebookText";
import type { LineRange } from "../workspace/target";
import { cellAt, isSame } from "./texts";

/** A subject, and for text that is not a workspace file, the editor that its findings belong to. */
export interface EditorSubject {
  subject: JobSubject;
  inlineUri?: vscode.Uri;
}

const EXTENSION_OF_LANGUAGE: Record<string, string> = {
  javascript: ".js",
  javascriptreact: ".jsx",
  typescript: ".ts",
  typescriptreact: ".tsx",
  python: ".py",
  java: ".java",
  go: ".go",
  php: ".php",
  csharp: ".cs",
  ruby: ".rb",
  markdown: ".md",
};

/** For text that has no file name to tell its language: an untitled editor, or a notebook's cell. */
export function extensionOfLanguage(languageId: string): string {
  return EXTENSION_OF_LANGUAGE[languageId] ?? "";
}

/** An untitled or outside editor goes in as inline text. Anything else goes in by path, and meets the path rules. */
export async function subjectOf(uri: vscode.Uri, selection?: vscode.Range): Promise<EditorSubject> {
  const notebook = notebookAt(uri);
  if (notebook && vscode.workspace.getWorkspaceFolder(notebook.uri) === undefined) {
    return { subject: { text: textOfNotebook(notebook), filename: "notebook.ipynb" }, inlineUri: notebook.uri };
  }
  if (notebook)
    return { subject: { path: notebook.uri.fsPath, isFolder: false, lines: linesInNotebook(uri, selection) } };
  const lines = selection && !selection.isEmpty ? linesOf(selection) : undefined;
  const isInWorkspace = uri.scheme === "file" && vscode.workspace.getWorkspaceFolder(uri) !== undefined;
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
  if (document && !isInWorkspace) {
    const extension = document.isUntitled ? extensionOfLanguage(document.languageId) : "";
    return {
      subject: { text: document.getText(), filename: posix.basename(uri.path) + extension, lines },
      inlineUri: uri,
    };
  }
  const stat = isInWorkspace ? await vscode.workspace.fs.stat(uri).then(undefined, () => undefined) : undefined;
  return { subject: { path: uri.fsPath, isFolder: Boolean((stat?.type ?? 0) & vscode.FileType.Directory), lines } };
}

/** The notebook as its file would hold it, with only what Assay reads. */
export function textOfNotebook(notebook: vscode.NotebookDocument): string {
  const cells = notebook.getCells().map((cell) => (isCode(cell) ? cell.document.getText() : undefined));
  return writeNotebook(
    cells,
    extensionOfLanguage(notebook.getCells().find(isCode)?.document.languageId ?? "") || ".py",
  );
}

/** The Jupyter notebook that a Uri names, or names a cell of. */
function notebookAt(uri: vscode.Uri): vscode.NotebookDocument | undefined {
  const notebook = cellAt(uri)?.notebook ?? vscode.workspace.notebookDocuments.find((open) => isSame(open.uri, uri));
  return notebook?.notebookType === "jupyter-notebook" ? notebook : undefined;
}

/** Services count a notebook's lines through all its code cells. */
function linesInNotebook(uri: vscode.Uri, selection?: vscode.Range): LineRange | undefined {
  const cell = cellAt(uri);
  if (!cell || !selection || selection.isEmpty) return undefined;
  const above = cell.notebook.getCells().slice(0, cell.index).filter(isCode);
  const shift = above.reduce((total, { document }) => total + document.lineCount, 0);
  const { first, last } = linesOf(selection);
  return { first: first + shift, last: last + shift };
}

function isCode({ kind }: vscode.NotebookCell): boolean {
  return kind === vscode.NotebookCellKind.Code;
}

/** A selection that ends at the start of a line does not include that line. */
function linesOf({ start, end }: vscode.Range): LineRange {
  return { first: start.line + 1, last: end.character === 0 ? end.line : end.line + 1 };
}
