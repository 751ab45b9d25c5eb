import type { Document } from "../core/document";
import { diskSnapshot } from "../workspace/git/snapshot";
import { someOf } from "./notes";
import type { ServiceContext } from "./service";

/** A model takes its time, and a report is about the text as it was read. For documents that came from the disk. */
export async function noteOnEditedFiles(documents: readonly Document[], context: ServiceContext): Promise<string[]> {
  const paths = documents.map(({ path }) => path);
  const now = await diskSnapshot(context.workspace, context.signal).readAll(paths);
  const edited = paths.filter((_, index) => {
    const current = now[index];
    return !current || !("text" in current) || current.text !== documents[index]?.text;
  });
  return edited.length > 0 ? [`${someOf(edited)} changed meanwhile. This report is about the earlier text.`] : [];
}
