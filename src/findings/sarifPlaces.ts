// Finds the code that another tool's results are about.
import type { Document, Span } from "../core/document";
import type { Snapshot } from "../workspace/git/snapshot";
import type { Workspace } from "../workspace/workspace";
import { locateQuote } from "./locateQuote";
import type { SarifRegion, SarifRun } from "./sarifLog";
import { placePaths, writtenPath } from "./sarifPaths";

const REDACTED = /REDACTED|\*{4}/;

/** By the path that the tool wrote. */
export async function filesOf(
  run: SarifRun,
  existing: readonly string[],
  { snapshot, workspace }: { snapshot: Snapshot; workspace: Workspace },
): Promise<Map<string, Document>> {
  const locations = (run.results ?? []).flatMap(({ locations = [], codeFlows }) => [
    ...locations,
    ...(codeFlows?.[0]?.threadFlows[0]?.locations.flatMap(({ location }) => location ?? []) ?? []),
  ]);
  const written = new Set(locations.flatMap((location) => writtenPath(location, run) ?? []));
  const paths = [...placePaths(written, existing, workspace)];
  const documents = await snapshot.readAll(paths.map(([, path]) => path));
  return new Map(
    paths.flatMap(([path], index) => {
      const document = documents[index];
      return document && "text" in document ? [[path, document] as const] : [];
    }),
  );
}

/** The code as the tool quotes it. Nothing, where it hid some of that. */
export function snippetOf({ snippet }: SarifRegion): string | undefined {
  return snippet?.text?.trim() && !REDACTED.test(snippet.text) ? snippet.text : undefined;
}

/** Where the tool quotes the code, the finding follows that code if it has moved. */
export function spanOf(document: Document, region: SarifRegion): Span | undefined {
  const { startLine = 1, startColumn = 1, endLine = startLine, endColumn = Infinity } = region;
  const snippet = snippetOf(region);
  const whole = { start: 0, end: document.text.length };
  const quoted = snippet ? locateQuote(document, whole, snippet, startLine) : undefined;
  if (!quoted && (snippet?.trim().length ?? 0) > 2) return undefined;
  const isInPlace = !quoted || (document.lineAt(quoted.start) <= startLine && startLine <= document.lineAt(quoted.end));
  if (!isInPlace) return quoted;
  if (startLine > document.lineCount) return undefined;

  const offsetOf = (line: number, column: number) =>
    Math.min(document.lineStart(line) + column - 1, document.lineEnd(line));
  const [start, end] = [offsetOf(startLine, startColumn), offsetOf(endLine, endColumn)];
  return start < end ? { start, end } : { start: document.lineStart(startLine), end: document.lineEnd(startLine) };
}
