import { readFile, stat } from "node:fs/promises";
import * as vscode from "vscode";
import type { Mention } from "../../agent/request/mention";
import { isImage } from "../../agent/request/places";
import { type Resolution, resolveRequest } from "../../agent/request/resolveRequest";
import { AssayError } from "../../core/errors";
import { MAX_IMAGE_BYTES } from "../../model/images";
import type { Workspace } from "../../workspace/workspace";
import { subjectOf } from "../subjects";

export interface EditorMention extends Mention {
  inlineUri?: vscode.Uri;
}

export interface Referenced extends Omit<Resolution, "imagePaths"> {
  subjects: EditorMention[];
  images: string[];
}

// The editor sends these along unasked.
const INSTRUCTIONS_ID = /^vscode\.(instructions|prompt\.instructions|customizations)/;
const EDITOR_STATE_ID = /^vscode\.implicit\.(selection|viewport)/;

interface PastedImage {
  mimeType: string;
  data(): Thenable<Uint8Array>;
}

/** What a chat request is about. References of unknown kinds are passed over. */
export async function readReferences(
  request: vscode.ChatRequest,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<Referenced> {
  const { prompt: text, command, references } = request;
  const attached: EditorMention[] = [];
  const images: string[] = [];
  // The editor lists references last first.
  for (const { id, value, range } of references.toReversed()) {
    if (INSTRUCTIONS_ID.test(id) || EDITOR_STATE_ID.test(id)) continue;
    const words = range && text.slice(...range);
    if (isPastedImage(value)) images.push(Buffer.from(await value.data()).toString("base64"));
    else if (value instanceof vscode.Location)
      attached.push({ ...(await mention("attached", workspace, value.uri, value.range)), words });
    else if (!(value instanceof vscode.Uri)) continue;
    // Like a pasted image, one that the user attached by hand may lie anywhere.
    else if (isImage(value.path)) images.push(await readImage(value));
    else attached.push({ ...(await mention("attached", workspace, value)), words });
  }
  const editor = await openFile(references, workspace);
  const { imagePaths, ...resolution } = await resolveRequest(
    { text: withoutImageReferences(request), command, attached, hasAttachedImages: images.length > 0, editor },
    workspace,
    signal,
  );
  for (const path of imagePaths)
    images.push(await readImage(vscode.Uri.file((await workspace.resolve(path)).absolutePath)));
  return { ...resolution, images };
}

function withoutImageReferences({ prompt, references }: vscode.ChatRequest): string {
  return references.reduce((text, { value, range }) => {
    const isOfImage = isPastedImage(value) || (value instanceof vscode.Uri && isImage(value.path));
    return range && isOfImage ? text.replace(prompt.slice(...range), " ") : text;
  }, prompt);
}

/** The request's own word on the selection comes first: it also covers a notebook's cell, and a chat in the editor area. */
async function openFile(
  references: readonly vscode.ChatPromptReference[],
  workspace: Workspace,
): Promise<EditorMention | undefined> {
  const editor = vscode.window.activeTextEditor;
  const sent = references.find(({ id }) => id === "vscode.implicit.selection")?.value;
  if (sent instanceof vscode.Location) return mention("open", workspace, sent.uri, sent.range);
  const isCode = editor && ["file", "untitled"].includes(editor.document.uri.scheme);
  return isCode ? mention("open", workspace, editor.document.uri, editor.selection) : undefined;
}

async function mention(
  by: Mention["by"],
  workspace: Workspace,
  uri: vscode.Uri,
  range?: vscode.Range,
): Promise<EditorMention> {
  const { subject, inlineUri } = await subjectOf(uri, range);
  if (!("path" in subject)) return { by, subject, inlineUri };
  const entry = await workspace.find(subject.path);
  // No absolute path goes to a model. One that leaves the workspace keeps only its name, and is refused when used.
  return { by, subject: { ...subject, path: entry?.path ?? `../${uri.path.split("/").at(-1)}` } };
}

async function readImage({ fsPath, path }: vscode.Uri): Promise<string> {
  const stats = await stat(fsPath).catch(() => undefined);
  if (stats?.isFile() && stats.size <= MAX_IMAGE_BYTES) return (await readFile(fsPath)).toString("base64");
  const message = `The image ${path.split("/").at(-1)} cannot be read, or is larger than 25 MiB.`;
  throw new AssayError("INVALID_ARGS", message, "Attach a smaller PNG, JPEG, GIF or WebP file.");
}

function isPastedImage(value: unknown): value is PastedImage {
  const { mimeType, data } = (value ?? {}) as Partial<PastedImage>;
  return typeof data === "function" && String(mimeType).startsWith("image/");
}
