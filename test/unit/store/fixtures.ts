import { buildReport } from "../../../src/findings/buildReport";
import { findingsOf } from "../../../src/findings/order";
import { digestOfContent } from "../../../src/store/text";
import { uriOf, Window } from "./window";

export function draft({ path = "a.js", line = 1, quote = "eval(input)", ...rest }: any = {}) {
  return {
    category: "injection",
    rule: "code-injection",
    title: "Code injection",
    explanation: "Input is run.",
    severity: "high",
    confidence: "high",
    origin: "analysis",
    location: { path, line, endLine: line, quote },
    ...rest,
  };
}

export function reportOf(drafts, coverage: any = {}) {
  const analyzed = [...new Set(drafts.map(({ location }) => location.path))];
  return buildReport({
    categories: ["injection"],
    scope: "src",
    shortfalls: new Map(),
    isReadByCheckedModel: false,
    drafts,
    failure: coverage.status === "failed" ? coverage.notes[0] : undefined,
    coverage: { status: "complete", analyzed, readByModel: [], skipped: [], gaps: [], notes: [], ...coverage },
  });
}

/** A window whose files hold nothing but the quotes of what is delivered to it. */
export async function scriptedWindow(dismissals?) {
  const disk = new Map<string, string>();
  const write = (path, text) => void (text === undefined ? disk.delete(path) : disk.set(path, text));
  const window = new Window({ read: (path) => disk.get(path), write, baselineEntries: () => [], call: undefined });
  window.memory.value = dismissals;
  return window.start();
}

/** Hands a window a report, as a scan of the whole folder unless told otherwise. */
export async function deliver(window: Window, report, { name = "pentest_folder", args = {}, ...call }: any = {}) {
  const texts = new Map<string, string[]>();
  for (const { location } of findingsOf(report)) {
    const lines = texts.get(location.path) ?? window.textOf(location.path)?.split("\n") ?? [];
    lines[location.line - 1] = location.quote;
    texts.set(location.path, lines);
  }
  await window.changeOnDisk(
    Object.fromEntries([...texts].map(([path, lines]) => [path, Array.from(lines).join("\n")])),
  );
  const paths = [...texts.keys(), ...report.coverage.analyzed];
  const digests = paths.map((path): [string, string] => [path, digestOfContent(window.documentAt(path))]);
  const data = { kind: name === "review_run" ? "review" : "scan", version: 1, ...report };
  const envelope: any = { ok: true, type: "report-card", data, truncated: false, model: "none", durationMs: 1 };
  const inputs = { subject: { path: ".", isFolder: true }, digests, tools: [] };
  await window.store.begin({ name, args, uriOf, ...call }).end({ envelope, inputs });
  return window;
}

export async function windowWith(...drafts) {
  return deliver(await scriptedWindow(), reportOf(drafts));
}
