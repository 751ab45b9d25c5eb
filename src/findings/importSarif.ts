import { basename } from "node:path";
import type { Document, Span } from "../core/document";
import { AssayError } from "../core/errors";
import { count, oneLine, shorten } from "../core/text";
import type { Snapshot } from "../workspace/git/snapshot";
import type { Workspace } from "../workspace/workspace";
import { locateQuote } from "./locateQuote";
import { readNamedFile } from "./namedFile";
import type { FindingDraft } from "./report";
import { toDraft } from "./sarifDraft";
import { parseSarif, type SarifLocation, type SarifRegion, type SarifResult, type SarifRun } from "./sarifLog";
import { placePaths, writtenPath } from "./sarifPaths";

export interface Imported {
  drafts: FindingDraft[];
  notes: string[];
}

export interface ImportScope {
  workspace: Workspace;
  snapshot: Snapshot;
  includes: (path: string) => boolean;
  mask: (document: Document) => Promise<Document>;
}

interface SourceFile {
  document: Document;
  masked: Document;
  secrets: string[];
}

const MAX_QUOTE_LENGTH = 1000;

/** Another tool's findings, each placed on code that is really there. Quotes come from the files, never from the tool. */
export async function importSarif(absolutePath: string, scope: ImportScope): Promise<Imported> {
  const name = basename(absolutePath);
  const content = await readNamedFile(absolutePath);
  if (content === undefined)
    throw new AssayError("INVALID_ARGS", `${name} does not exist.`, "Give a SARIF file's path.");
  const runs = parseSarif(name, content);
  const existing = await scope.snapshot.list();
  const imported: Imported = { drafts: [], notes: runs.length > 0 ? [] : [`${name} holds no run of any tool.`] };
  for (const run of runs) {
    const { drafts, notes } = await importRun(run, await filesOf(run, existing, scope), scope);
    imported.drafts = imported.drafts.concat(drafts);
    imported.notes.push(...notes.map((note) => `${name}: ${note}`));
  }
  return imported;
}

async function importRun(run: SarifRun, files: Map<string, SourceFile>, scope: ImportScope): Promise<Imported> {
  const { driver, extensions = [] } = run.tool;
  const tool = shorten(oneLine(driver.name), 60);
  const rules = new Map([driver, ...extensions].flatMap(({ rules = [] }) => rules.map((rule) => [rule.id, rule])));
  const fileAt = (location?: SarifLocation) => location && files.get(writtenPath(location, run) ?? "");
  const locate = (location?: SarifLocation) => {
    const file = fileAt(location);
    const span = file && spanOf(file.document, location?.physicalLocation?.region ?? {});
    return span && file.masked.locate(span.start, Math.min(span.end, span.start + MAX_QUOTE_LENGTH));
  };

  const drafts: FindingDraft[] = [];
  const leftOut = new Map<string, number>();
  const leaveOut = (why: string) => leftOut.set(why, (leftOut.get(why) ?? 0) + 1);
  for (const result of run.results ?? []) {
    const [file, location] = [fileAt(result.locations?.[0]), locate(result.locations?.[0])];
    if (!isOpen(result)) leaveOut("that the tool itself suppressed or passed");
    else if (!file || !scope.includes(file.document.path)) leaveOut("outside the scanned files");
    else if (!location) leaveOut("on code that has changed since");
    else {
      const id = result.ruleId ?? result.rule?.id ?? driver.rules?.[result.ruleIndex ?? -1]?.id ?? "unnamed";
      const steps = result.codeFlows?.[0]?.threadFlows[0]?.locations ?? [];
      const trace = steps.flatMap((step) => locate(step.location) ?? []);
      const secrets = [file, ...steps.map((step) => fileAt(step.location))].flatMap((each) => each?.secrets ?? []);
      drafts.push(await toDraft(result, rules.get(id) ?? { id }, { tool, location, trace, secrets }));
    }
  }
  const notes = [`imported ${count(drafts.length, "finding")} of ${tool}.`];
  for (const [why, amount] of leftOut) notes.push(`left out ${count(amount, "result")} ${why}.`);
  if (!run.results || run.invocations?.some(({ executionSuccessful }) => executionSuccessful === false)) {
    notes.push(`${tool} did not finish its run, so its results may be incomplete.`);
  }
  return { drafts, notes };
}

/** By the path that the tool wrote. */
async function filesOf(run: SarifRun, existing: readonly string[], { snapshot, workspace, mask }: ImportScope) {
  const locations = (run.results ?? []).flatMap(({ locations = [], codeFlows }) => {
    return [
      ...locations,
      ...(codeFlows?.[0]?.threadFlows[0]?.locations.flatMap(({ location }) => location ?? []) ?? []),
    ];
  });
  const written = new Set(locations.flatMap((location) => writtenPath(location, run) ?? []));
  const paths = [...placePaths(written, existing, workspace)];
  const documents = await snapshot.readAll(paths.map(([, path]) => path));
  const files = new Map<string, SourceFile>();
  for (const [index, [path]] of paths.entries()) {
    const document = documents[index];
    if (!document || "reason" in document) continue;
    const masked = await mask(document);
    const secrets = Array.from(masked.text.matchAll(/\*{4,}/g), ({ 0: { length }, index }) =>
      document.text.slice(index, index + length),
    );
    files.set(path, { document, masked, secrets });
  }
  return files;
}

function isOpen({ kind = "fail", baselineState, suppressions = [] }: SarifResult): boolean {
  const isSuppressed = suppressions.some(({ status = "accepted" }) => status === "accepted");
  return !isSuppressed && baselineState !== "absent" && kind !== "pass" && kind !== "notApplicable";
}

/** Where the tool quotes the code, the finding follows that code if it has moved. */
function spanOf(document: Document, region: SarifRegion): Span | undefined {
  const { startLine = 1, startColumn = 1, endLine = startLine, endColumn = Infinity, snippet } = region;
  const whole = { start: 0, end: document.text.length };
  const quoted = snippet?.text?.trim() ? locateQuote(document, whole, snippet.text, startLine) : undefined;
  if (!quoted && (snippet?.text?.trim().length ?? 0) > 2) return undefined;
  const isInPlace = !quoted || (document.lineAt(quoted.start) <= startLine && startLine <= document.lineAt(quoted.end));
  if (!isInPlace) return quoted;
  if (startLine > document.lineCount) return undefined;

  const offsetOf = (line: number, column: number) =>
    Math.min(document.lineStart(line) + column - 1, document.lineEnd(line));
  const [start, end] = [offsetOf(startLine, startColumn), offsetOf(endLine, endColumn)];
  return start < end ? { start, end } : { start: document.lineStart(startLine), end: document.lineEnd(startLine) };
}
