import { resolve } from "node:path";
import type { Document } from "../../src/core/document";
import { analyze, type AnalysisRequest } from "../../src/host/analyze";
import { onePerLine } from "../../src/findings/flaws";
import { counts, isAtLeast } from "../../src/findings/grades";
import { diskSnapshot } from "../../src/workspace/git/snapshot";
import { readSources } from "../../src/workspace/walk";
import { Workspace } from "../../src/workspace/workspace";

/** A finding of either tool. */
export interface Alarm {
  rule: string;
  cwes: number[];
  path: string;
  line: number;
  endLine: number;
  isMediumOrAbove: boolean;
  quote?: string;
  /** Where a flow ends, if that is not where it is reported. */
  sink?: Pick<Alarm, "path" | "line" | "endLine">;
}

export interface Scan {
  documents: Document[];
  /** By the tool's name. */
  alarms: Record<string, Alarm[]>;
}

/** Analyses a folder as a scan with no model does. */
export async function analyzeFolder(folder: string, options: Partial<AnalysisRequest> = {}) {
  const { signal } = new AbortController();
  const workspace = await Workspace.open({ folders: [{ absolutePath: resolve(folder) }] });
  const { documents } = await readSources(workspace, await workspace.resolve("."), signal);
  const request = { documents, surroundings: diskSnapshot(workspace, signal), ...options };
  const result = await analyze(request, { signal, onProgress() {} });
  for (const { path, reason } of result.skipped) console.log(`Skipped, ${reason}: ${path}`);
  return { documents, ...result };
}

/** Low-confidence findings count toward no grade, and so are not counted here. */
export async function scanFolder(folder: string): Promise<Scan> {
  const { documents, drafts } = await analyzeFolder(folder);
  const alarms = onePerLine(drafts.filter(counts)).map(({ rule, cwe, location, severity, flow }) => {
    return { rule, cwes: [cwe], ...location, sink: flow?.sink, isMediumOrAbove: isAtLeast(severity, "medium") };
  });
  return { documents, alarms: { Assay: alarms } };
}

export function describeAlarm({ path, line, rule, quote = "" }: Alarm): string {
  return `${path}:${line} ${rule} ${quote.replace(/\s+/g, " ").slice(0, 110)}`;
}
