import { z } from "zod";
import { compareText } from "../core/text";
import { skippedSchema } from "../findings/report";
import { readChanges } from "../workspace/git/changes";
import { readTarget } from "../workspace/target";
import type { Sources } from "../workspace/walk";
import type { Workspace } from "../workspace/workspace";
import { SCANNED_FILES } from "./prose";
import type { ScanRequest } from "./scan";

export const previewSchema = z.object({
  kind: z.literal("preview"),
  version: z.literal(1),
  files: z.array(z.string()),
  skipped: z.array(skippedSchema),
  totalBytes: z.int(),
});

export type Preview = z.infer<typeof previewSchema>;

/** What a scan would read and leave out. */
export async function preview(workspace: Workspace, request: ScanRequest, signal: AbortSignal): Promise<Preview> {
  const { documents, skipped } = await sourcesOf(workspace, request, signal);
  return {
    kind: "preview",
    version: 1,
    files: documents.map(({ path }) => path),
    skipped: skipped.sort((a, b) => compareText(a.path, b.path)),
    totalBytes: documents.reduce((total, { text }) => total + Buffer.byteLength(text), 0),
  };
}

async function sourcesOf(workspace: Workspace, request: ScanRequest, signal: AbortSignal): Promise<Sources> {
  if ("target" in request) return readTarget(workspace, request.target, signal, SCANNED_FILES);
  const { files, skipped } = await readChanges(workspace, request.changes, request.within, signal, SCANNED_FILES);
  return { documents: files.map(({ after }) => after), skipped };
}
