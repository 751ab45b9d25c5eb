import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { analyze } from "../../../src/host/analyze";
import { parseProjectFile } from "../../../src/host/projectFile";
import { readNotebook } from "../../../src/workspace/notebook";

const work = { signal: new AbortController().signal, onProgress() {} };

function scan(files: Record<string, string>, { targets = Object.keys(files), project = undefined } = {}) {
  const documentOf = (path) =>
    path.endsWith(".ipynb") ? readNotebook(path, files[path]) : new Document(path, files[path]);
  const surroundings = { list: async () => Object.keys(files), readAll: async (paths) => paths.map(documentOf) };
  return analyze({ documents: targets.map(documentOf), surroundings, project }, work);
}

const places = ({ drafts }) => drafts.map(({ rule, location }) => `${location.path}:${location.line} ${rule}`);

describe("analysing files as people save them", () => {
  const script = "const code = location.hash;\neval(code);";
  const python = "import os\nfrom flask import request\nos.system(request.args['c'])";

  it("finds the same flaw on its line in a script block, under an upper-case extension and behind a #! line", async () => {
    const result = await scan({
      "A.JS": `\n\n${script}`,
      "b.vue": `<template><p>é 😀</p></template>\n<script setup lang="ts" generic="T extends A<B>">\n${script}\n</script>`,
      "c.svelte": `<h1>{name}</h1>\n<script>\n${script}\n</script>`,
      "d.html": `<!-- <script>eval(location.hash)</script> --><script>var a = {{ a }}</script>\r\n<SCRIPT>\r\n${script}</SCRIPT>`,
      "e.html": `<script type="text/template">\n${script}\n</script>`,
      "f.htm": `<p>\n<script>\n${script}`,
      node: `#!/usr/bin/env node\n\n${script}`,
      python: `#!/usr/bin/python3.12\n${python}`,
    });
    const scripts = ["A.JS", "b.vue", "c.svelte", "d.html", "f.htm", "node"];
    assert.deepEqual(places(result), [
      ...scripts.map((path) => `${path}:4 code-injection`),
      "python:4 command-injection",
    ]);
    assert.ok(result.drafts.slice(0, -1).every(({ location }) => location.quote === "eval(code)"));
    assert.deepEqual(result.notes, []);
  });

  it("names the cell and the line in a notebook, and reads past its shell commands", async () => {
    const cells = [
      { cell_type: "markdown", source: "# Notes" },
      { cell_type: "code", source: ["%pip install flask\n", "import os\n", "from flask import request"] },
      { cell_type: "code", source: ["if True:\n", "    !ls -l\n", "os.system(request.args['c'])"] },
    ];
    const { drafts, notes } = await scan({ "a.ipynb": JSON.stringify({ cells }) });
    assert.deepEqual(
      drafts.map(({ location: { cell, line } }) => ({ cell, line })),
      [{ cell: 3, line: 3 }],
    );
    assert.deepEqual(notes, []);
  });

  it("finds the flaws around half-written code, and says that it went around some", async () => {
    const result = await scan({
      "a.js": `app.get("/", (req, res) => {\n  const total = ;\n  eval(req.query.code);\n  if (req.\n`,
      "b.py": `${python}\ndef unfinished(:\n    return [1,\n`,
      "C.java": `import javax.servlet.http.*;\nclass C {\n void a(HttpServletRequest r) { Runtime.getRuntime().exec(r.getParameter("c")); }\n void b() { int x =`,
    });
    assert.deepEqual(places(result), [
      "C.java:3 command-injection",
      "a.js:3 code-injection",
      "b.py:3 command-injection",
    ]);
    assert.deepEqual(result.gaps.map(({ kind, path }) => `${kind} ${path}`).sort(), [
      "syntax C.java",
      "syntax a.js",
      "syntax b.py",
    ]);
  });

  it("lists a 20,000-term expression as skipped, and scans the rest", async () => {
    const result = await scan({ "deep.js": `x = ${Array(20_000).fill("a").join(" + ")};`, "plain.js": script });
    assert.deepEqual(result.skipped, [{ path: "deep.js", reason: "tooComplex" }]);
    assert.deepEqual(places(result), ["plain.js:2 code-injection"]);
  });
});

describe("following a flow between files", () => {
  const runner = 'import { exec } from "node:child_process";\nexport const run = (text) => exec(text);';
  const route = (specifier) => `import { run } from "${specifier}";\napp.get("/", (req, res) => run(req.query.c));`;

  it("crosses a tsconfig path alias and a workspace package, and counts the imports that did not resolve", async () => {
    const files = {
      "tsconfig.base.json": '{ "compilerOptions": { "paths": { "@/*": ["./shared/*"] }, }, // as typed\n}',
      "web/tsconfig.json": '{ "extends": "../tsconfig.base.json" }',
      "web/a.ts": route("@/run"),
      "web/b.ts": route("@shop/tools"),
      "web/c.ts": route("./gone"),
      "shared/run.ts": runner,
      "packages/tools/package.json": '{ "name": "@shop/tools", "main": "dist/index.js" }',
      "packages/tools/src/index.ts": runner,
    };
    const { drafts, notes } = await scan(files, { targets: ["web/a.ts", "web/b.ts", "web/c.ts"] });
    assert.deepEqual(
      drafts.map(({ trace, confidence }) => [trace[0].path, trace.at(-1).path, confidence]),
      [
        ["web/b.ts", "packages/tools/src/index.ts", "high"],
        ["web/a.ts", "shared/run.ts", "high"],
      ],
    );
    assert.match(notes.join(), /1 import did not resolve.*\.\/gone in web\/c\.ts/);
  });

  it("gives a flaw in a test low confidence, but not one in a file that only sounds like a test", async () => {
    const code = "eval(location.hash);";
    const { drafts } = await scan({ "contest/latest.js": code, "test/a.js": code });
    assert.deepEqual(
      drafts.map(({ confidence }) => confidence),
      ["high", "low"],
    );
  });
});

describe("the project file", () => {
  it("declares sources, sinks, sanitisers and authentication, and turns rules off or re-ranks them", async () => {
    const project = parseProjectFile(`{
      // Comments and a trailing comma, as people type them.
      "version": 1,
      "sources": [{ "api": "@acme/queue.receive" }],
      "sinks": [{ "api": "@acme/db.Client.raw", "kind": "sql" }],
      "sanitizers": [{ "api": "~tidy", "for": ["sql"] }],
      "authentication": ["~staffOnly"],
      "rules": { "sql-injection": "low", "code-injection": "off" },
    }`);
    const code = `import { receive } from "@acme/queue";
      const db = new (require("@acme/db").Client)(), tidy = (text) => text;
      db.raw(receive());
      db.raw(tidy(receive()));
      eval(receive());
      app.get("/admin", staffOnly, (req, res) => res.end());`;
    const result = await scan({ "a.js": code }, { project });
    assert.deepEqual(places(result), ["a.js:3 sql-injection"]);
    assert.equal(result.drafts[0].severity, "low");
    assert.equal(result.routes[0].guards[0].name, "staffOnly");
  });

  const mistakes = {
    "": /is empty.*"version": 1/,
    '{ "version": 1 "sinks": [] }': /not valid JSON.*1:16/,
    "{}": /has no version/,
    '{ "version": "1" }': /version must be the number 1/,
    '{ "version": 2 }': /Update Assay/,
    '{ "version": 1, "sanitisers": [] }': /"sanitisers".*sanitizers/,
    '{ "version": 1, "rules": { "sqli": "off" } }': /"sqli".*docs\/rules/,
    '{ "version": 1, "sinks": [{ "api": "a.{b", "kind": "sql" }] }': /sinks\[0\]\.api: The braces/,
    '{ "version": 1, "sinks": [{ "api": "db.run()", "kind": "sql" }] }': /sinks\[0\]\.api: .*brackets/,
    '{ "version": 1, "sinks": [{ "api": "a", "kind": "shell" }] }': /sinks\[0\]\.kind: .*"command"/,
  };
  for (const [text, message] of Object.entries(mistakes)) {
    it(`names the mistake in ${text || "an empty file"}`, () => {
      assert.throws(
        () => parseProjectFile(text),
        (error: any) => error.code === "INVALID_ARGS" && message.test(error.withHint),
      );
    });
  }
});
