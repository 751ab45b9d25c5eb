import { buildReport } from "../../../src/findings/buildReport";
import { Ledger } from "../../../src/vscode/findings/ledger";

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

/** Hands a ledger a report, as a scan of whole files unless told otherwise. */
export function deliver(ledger, report, options = {}) {
  const fileOf = (path) => `file:///${path}`;
  ledger.accept({ job: "scan", report, run: {}, fileOf, extent: "wholeFiles", isBackground: false, ...options });
  return ledger;
}

export function entriesOf(...drafts) {
  return deliver(new Ledger(), reportOf(drafts)).entries;
}
