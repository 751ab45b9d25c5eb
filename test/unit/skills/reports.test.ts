import assert from "node:assert/strict";
import { join } from "node:path";
import iconv from "iconv-lite";
import { fitEnvelope } from "../../../src/skills/fitEnvelope";
import { envelopeSchema } from "../../../src/skills/envelope";
import { assayWith } from "../../support/runner";
import { findings, sendJson } from "../../support/scriptedOllama";

// Rust has no analysis, so these reports hold only what the model said.
const source = 'fn handle(name: &str) {\n    let line = format!("ls {}", name);\n    shell(&line);\n}';
const claim = (rest = {}) => ({
  quote: "shell(&line);",
  line: 3,
  explanation: "The name reaches a shell.",
  title: "Command injection",
  category: "injection",
  severity: "high",
  advice: "Pass arguments as a list.",
  ...rest,
});
const longSource = Array.from({ length: 900 }, (_, index) => `fn step_${index}() { work(${index}); }`).join("\n");

async function scanOf(text, script, args = {}) {
  const assay = await assayWith({ files: { "a.rs": text }, ...script });
  return { ...assay, ...(await assay.report("pentest_scan", { sourcePath: "a.rs", ...args })) };
}

describe("a model's findings", () => {
  const quotes = ["shell(&line);", "3|     shell(&line);", "\t\tshell( &line )", "`shell(&line)`", "17: shell(&line);"];
  for (const quote of quotes) {
    it(`land on the code quoted as ${JSON.stringify(quote)}, whatever line the model names`, async () => {
      const report = await scanOf(source, { reply: () => findings(claim({ quote, line: 1 })) });
      const [{ location, confidence }] = report.findings;
      assert.deepEqual([location.path, location.line, location.column, confidence], ["a.rs", 3, 5, "medium"]);
      assert.deepEqual([report.overallGrade, report.topPriority], ["D", report.findings[0].id]);
    });
  }

  it("are dropped and counted when they quote nothing real or fit no category", async () => {
    const reply = () => findings(claim({ quote: "exec(name)" }), claim({ category: "vibes" }), claim());
    const report = await scanOf(source, { reply });
    assert.equal(report.findings.length, 1);
    assert.match(report.coverage.notes.join(), /1 claim .*not in the file.*1 claim .*schema/);
  });

  it("keep their id when lines move and the model words them differently", async () => {
    const before = await scanOf(source, { reply: () => findings(claim()) });
    const after = await scanOf(`// new\n\n${source}`, { reply: () => findings(claim({ title: "Shell use" })) });
    assert.deepEqual([after.findings[0].id, after.findings[0].location.line], [before.findings[0].id, 5]);
  });

  it("count for nothing when the model is too small to trust, and the report says why", async () => {
    const report = await scanOf(source, {
      reply: () => findings(claim()),
      models: [{ name: "tiny:1b", parameters: 1e9 }],
    });
    assert.deepEqual([report.findings[0].confidence, report.cleanBillOfHealth], ["low", false]);
    assert.equal(report.categories.injection.grade, null);
    assert.match(report.coverage.notes.join(), /tiny:1b has under 3B/);
  });

  it("are the same however the file was saved", async () => {
    const saved = (encoding, comment, options) =>
      iconv.encode(`// ${comment}\n${source}`.replaceAll("\n", "\r\n"), encoding, options);
    const forms = [
      saved("utf8", "😀", { addBOM: true }),
      saved("utf16le", "é", { addBOM: true }),
      saved("cp1252", "déjà créé"),
      saved("shiftjis", "ソースを表示"),
      saved("gbk", "检查用户输入"),
    ];
    const clean = await scanOf(`// clean\n${source}\n`, { reply: () => findings(claim()) });
    for (const bytes of forms)
      assert.deepEqual((await scanOf(bytes, { reply: () => findings(claim()) })).findings, clean.findings);
  });
});

describe("what the model is sent", () => {
  it("covers all of a file three times the context, in parts", async () => {
    const { ollama, coverage, cleanBillOfHealth } = await scanOf(longSource, {
      models: [{ context: 3000 }],
      check: "passed",
    });
    const sent = ollama.completions.map(({ prompt }) => prompt).join("\n");
    assert.deepEqual(sent.match(/fn step_.*/g), longSource.split("\n"));
    assert.ok(ollama.completions.every(({ text }) => text.length < 3000 * 3));
    assert.deepEqual([coverage.status, coverage.readByModel, cleanBillOfHealth], ["complete", ["a.rs"], true]);
  });

  const refusals = {
    "Ollama says that it exceeds the context": [400, { error: "the input length exceeds the context length" }],
    "a gateway gives up on it": [504, {}],
  };
  for (const [when, [status, body]] of Object.entries(refusals)) {
    it(`is halved when ${when}`, async () => {
      const text = longSource.slice(0, longSource.indexOf("\nfn step_100"));
      const reply = ({ prompt }, response) => (prompt.length > 1500 ? sendJson(response, status, body) : findings());
      const { ollama, coverage } = await scanOf(text, { reply });
      const read = ollama.completions.filter(({ prompt }) => prompt.length <= 1500).map(({ prompt }) => prompt);
      assert.deepEqual([coverage.status, read.join("\n").match(/fn step_.*/g)], ["complete", text.split("\n")]);
    });
  }

  it("is not halved without end for a gateway, and the error names it", async () => {
    const reply = (_, response) => void response.writeHead(504, { server: "nginx" }).end("<html>");
    const { call, ollama } = await assayWith({ reply });
    const { message } = await call("pentest_scan", { model: "auto", code: longSource, filename: "a.rs" });
    assert.match(message, /a gateway \(nginx\) answered 504/);
    assert.equal(ollama.completions.length, 3);
  });

  it("has the same load options for a preload, a review, a scan and a score", async () => {
    const { report, ollama } = await assayWith();
    await report("review_run", { code: "function add(a, b) {\n  return a + b;\n}", filename: "a.js" });
    await report("pentest_scan", { code: longSource, filename: "a.rs" });
    await report("builder_score", { content: "Summarise the ticket in two sentences.", mode: "prompting" });
    const loads = ollama.requests
      .filter(({ body }) => body.options)
      .map(({ body }) => `${body.options.num_ctx} ${body.shift}`);
    assert.ok(loads.length >= 3);
    assert.deepEqual(new Set(loads), new Set(["16384 false"]));
  });

  it("is the editor's unsaved text, and only the selected lines", async () => {
    const unsaved = (root) => new Map([[join(root, "a.rs"), "fn one() {}\nfn two() {}\nfn three() {}"]]);
    const { ollama } = await scanOf("fn stale() {}", { unsaved }, { startLine: 2, endLine: 2 });
    assert.deepEqual(ollama.completions[0].prompt.match(/fn \w+/g), ["fn two"]);
  });

  it("holds no secret, and nothing of a key or .env file, even one named outright", async () => {
    const secret = ["Zq8xT2mW", "9pLk4RvB"].join("");
    const files = { ".env": "MARKER=1", "tls/server.key": "MARKER", "a.rs": `let password = "${secret}";` };
    const { call, report, ollama, log } = await assayWith({ files });
    const results = [await report("pentest_folder", { folder: "." })];
    for (const name of ["review_run", "pentest_scan", "builder_score"]) {
      for (const sourcePath of Object.keys(files)) results.push(await call(name, { model: "auto", sourcePath }));
    }
    assert.ok(ollama.completions.some(({ prompt }) => prompt.includes("let password")));
    assert.doesNotMatch(JSON.stringify(ollama.requests), new RegExp(`MARKER|${secret}`));
    assert.doesNotMatch(JSON.stringify([results, log]), new RegExp(secret));
  });

  it("carries images to a model that sees, and their findings need no place", async () => {
    const image = Buffer.from("GIF89a......").toString("base64");
    const models = [{ capabilities: ["completion", "vision"] }];
    const { report, ollama } = await assayWith({ models, reply: () => findings(claim({ quote: "" })) });
    const [finding] = (await report("pentest_scan", { images: [`data:image/gif;base64,${image}`] })).findings;
    assert.deepEqual([finding.title, finding.location], ["Command injection", undefined]);
    assert.deepEqual(ollama.completions[0].body.messages.at(-1).images, [image]);
  });
});

describe("when the model lets us down", () => {
  const args = { model: "auto", code: source, filename: "a.rs" };

  it("a stream that dies after a finding gives a report marked as failed", async () => {
    const report = await scanOf(source, { reply: () => ({ text: findings(claim()).slice(0, -2), ending: "drop" }) });
    assert.deepEqual([report.findings.length, report.coverage.status, report.envelope.truncated], [1, "failed", true]);
    assert.deepEqual(report.coverage.skipped, [{ path: "a.rs", reason: "modelFailed" }]);
  });

  it("with nothing to show, the error comes back, never a clean report", async () => {
    for (const script of [
      "",
      { text: '{"findings": []}', ending: "silent" },
      { text: '{"findings": [', ending: "length" },
    ]) {
      const { call } = await assayWith({ reply: () => script });
      assert.equal((await call("pentest_scan", args)).code, "MODEL_FAILED");
    }
  });

  it("prose comes back as a capped summary", async () => {
    const prose = Array.from({ length: 15_000 }, (_, index) => `note ${index}`).join(" ");
    const { call } = await assayWith({ reply: () => prose });
    const { type, summary, truncated } = await call("pentest_scan", args);
    assert.deepEqual([type, summary, truncated], ["summary", prose.slice(0, 100_000), true]);
  });

  it('a missing model is an error by name, and a failed report by "auto"', async () => {
    const { call, report } = await assayWith({ models: [] });
    assert.match((await call("pentest_scan", { ...args, model: "ghost" })).hint, /ollama pull ghost/);
    assert.equal((await call("review_run", args)).code, "MODEL_FAILED");
    const { envelope, coverage } = await report("pentest_scan", args);
    assert.deepEqual([envelope.model, coverage.status], ["none", "failed"]);
    assert.match(coverage.notes.join(), /ollama pull/);
  });

  it("a folder beyond the file limit or the deadline lists what was not read", async () => {
    const files = { "a.rs": source, "b.rs": source, "c.rs": source };
    const reply = ({ prompt }) => (prompt.includes("b.rs") ? { ending: "hang" } : findings());
    const { report } = await assayWith({ files, reply, settings: { folderMaxFiles: 2, timeoutSeconds: 2 } });
    const { coverage, cleanBillOfHealth } = await report("pentest_folder", { folder: "." });
    assert.deepEqual([coverage.status, coverage.readByModel, cleanBillOfHealth], ["budget", ["a.rs"], false]);
    assert.deepEqual(
      coverage.skipped,
      ["b.rs", "c.rs"].map((path) => ({ path, reason: "budget" })),
    );
  });
});

describe("a result fitted to its reader", () => {
  it("keeps the worst findings and the grades, and says that it was cut", async () => {
    const severities = ["low", "critical", "low", "medium", "low", "high"];
    const reply = () => findings(...severities.map((severity, index) => claim({ severity, quote: `work(${index})` })));
    const { envelope } = await scanOf(longSource.slice(0, 400), { reply });
    const length = (text) => text.length;
    const whole = JSON.stringify(envelope).length;
    assert.equal(await fitEnvelope(envelope, whole, length), envelope);

    const lesser = envelope.data.categories.injection.findings.filter(({ severity }) => severity === "low");
    const budget = whole - (JSON.stringify(lesser).length * 2) / 3;
    const fitted = envelopeSchema.parse(await fitEnvelope(envelope, budget, length));
    assert.ok(fitted.truncated && JSON.stringify(fitted).length <= budget);
    const kept = fitted.data.categories.injection;
    assert.deepEqual(
      [kept.grade, kept.findings.map(({ severity }) => severity)],
      ["D", ["critical", "high", "medium"]],
    );
  });
});
