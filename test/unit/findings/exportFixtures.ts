import { buildReport } from "../../../src/findings/buildReport";
import { CATEGORIES } from "../../../src/findings/report";

/** Everything that a renderer, a forge or a terminal might act on. */
export const HOSTILE = [
  "/approve",
  '<script>alert(1)</script> </details></pre> <img src="https://evil.example/a.png" onerror="x()">',
  "![leak](https://evil.example/b.png) [click](command:workbench.action.terminal.new) https://evil.example/c",
  "```\n# Heading\n````\n| a | b |\n@someone fixes #12 {0}",
  "\x1b[2J\x1b]8;;https://evil.example\x07link\x9b1m \r\u202Egnp",
].join("\n");

export const CONTROL_CHARACTER = /[^\P{Cc}\t\n]|\p{Bidi_Control}/u;

export function at(path, line, quote, rest = {}) {
  return { path, line, endLine: line, column: 3, endColumn: 3 + quote.length, quote, ...rest };
}

export function flaw(rest = {}) {
  return {
    category: "injection",
    rule: "sql-injection",
    title: "SQL injection",
    explanation: "Request data becomes part of a query.",
    severity: "high",
    confidence: "high",
    origin: "analysis",
    cwe: 89,
    location: at("src/db.js", 7, "db.query(sql)"),
    trace: [at("src/app.js", 3, "req.query.id"), at("src/db.js", 6, "sql = select + id")],
    fix: { description: "Pass the value as a parameter." },
    ...rest,
  };
}

export function hostileFlaw() {
  const location = at(`src/${HOSTILE}.js`, 1, HOSTILE);
  return flaw({
    rule: HOSTILE,
    title: HOSTILE,
    explanation: HOSTILE,
    owasp: HOSTILE,
    location,
    trace: [{ ...location, line: 2, endLine: 2 }, location],
    fix: { description: HOSTILE, replacement: HOSTILE },
    verdict: { answer: "unsure", reason: HOSTILE },
  });
}

export function reportOf(drafts, coverage = {}, categories = CATEGORIES.scan) {
  return buildReport({
    categories,
    scope: "src",
    shortfalls: new Map(),
    isReadByCheckedModel: false,
    drafts,
    coverage: {
      status: "complete",
      analyzed: ["src/db.js"],
      readByModel: [],
      skipped: [],
      gaps: [],
      notes: [],
      ...coverage,
    },
  });
}

export function envelopeOf(data, model = "none") {
  return { ok: true, type: "report-card", data: { version: 1, ...data }, truncated: false, model, durationMs: 5 };
}

export function scanOf(drafts, coverage = {}) {
  return envelopeOf({ kind: "scan", ...reportOf(drafts, coverage) });
}

/** Prompts that each have the same finding about the whole file. */
export function scoresOf(paths = ["a.prompt.md", "b.prompt.md"]) {
  const missing = { rule: "no-examples", title: "No examples", location: undefined, trace: undefined, cwe: undefined };
  const reports = paths.map((path) => ({
    path,
    mode: "prompting",
    report: reportOf([flaw({ ...missing, category: "clarity" })], { analyzed: [path] }, CATEGORIES.prompting),
  }));
  return envelopeOf({ kind: "scores", reports, skipped: [], gaps: [], notes: [], totalTokens: 120 });
}

export const FAILURE = { ok: false, code: "MODEL_FAILED", message: "Ollama is not running.", hint: "Start it." };

/** Hostile text in every field of every kind of result. */
export const HOSTILE_RESULTS = [
  { ...scanOf([hostileFlaw()], { notes: [HOSTILE], skipped: [{ path: HOSTILE, reason: "budget" }] }), model: HOSTILE },
  scoresOf([HOSTILE]),
  { ok: true, type: "summary", summary: HOSTILE, truncated: false, model: "coder:7b", durationMs: 5 },
  { ...FAILURE, message: HOSTILE },
];
