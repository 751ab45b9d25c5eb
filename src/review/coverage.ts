import type { Document } from "../core/document";
import { noteOnEditedFiles } from "../investigate/editedMeanwhile";
import { someOf } from "../investigate/notes";
import type { Reading } from "../investigate/reading";
import type { ServiceContext } from "../investigate/service";
import { kindOfDocument } from "../workspace/fileKinds";
import type { ReviewAnalysis } from "./analyse";
import type { Material } from "./material";

/** What the grades alone would hide: files in which nothing looked for bugs, and files that are no longer as read. */
export async function notesOnCoverage(
  { documents, changes, isInline }: Material,
  { inspections }: ReviewAnalysis,
  reading: Reading,
  context: ServiceContext,
): Promise<string[]> {
  const readByModel = new Set(reading.readByModel);
  const skipped = new Set(reading.skipped.map(({ path }) => path));
  const unread = documents.filter(
    (document) => !inspections.has(document) && !readByModel.has(document.path) && !skipped.has(document.path),
  );
  const isCode = (document: Document) => kindOfDocument(document) === "code";
  // Beside code that was read, a project's configuration is not worth a note.
  const named = (unread.length === documents.length ? unread : unread.filter(isCode)).map(({ path }) => path);
  const notes =
    named.length > 0
      ? [`Nothing looked for bugs in ${someOf(named)}: that takes a model, as analysis does not parse it.`]
      : [];

  if (isInline || changes?.isHeadOnDisk === false) return notes;
  return [
    ...notes,
    ...(await noteOnEditedFiles(
      documents.filter(({ path }) => readByModel.has(path)),
      context,
    )),
  ];
}
