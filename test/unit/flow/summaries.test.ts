import assert from "node:assert/strict";
import fc from "fast-check";
import { LIMITS } from "../../../src/flow/limits";
import { checkEach } from "./check";
import { checkFiles, scanFiles } from "./project";

const RUNS = Number(process.env.ASSAY_PROPERTY_RUNS ?? 12);
const EXPRESS = 'const { exec } = require("child_process");\nconst app = require("express")();\n';
/** No start has the steps to go through a callee itself, so summaries alone decide. */
const BY_SUMMARY = { limits: { ...LIMITS, usualSteps: 0, exactSteps: 0 } };

async function checkBySummary(code: string) {
  const text = EXPRESS + code;
  const expected = text.split("\n").flatMap(
    (line, at) =>
      /\/\/ ! (.+)$/
        .exec(line)
        ?.slice(1)
        .map((rule) => `app.js:${at + 1} ${rule}`) ?? [],
  );
  const { found, gaps } = await scanFiles({ "app.js": text }, BY_SUMMARY);
  assert.deepEqual([[...new Set(found)], gaps], [expected, []]);
}

describe("a summary by itself", () => {
  const cases = {
    "keeps the fields of an argument apart": `
      function show(options) { exec(options.title); }
      function run(options) { exec(options.program.name); } // ! command-injection
      app.get("/", (req) => { const options = { title: "ls", program: { name: req.query.a } }; show(options); run(options); });`,
    "keeps the fields of its receiver apart": `
      class Job {
        title() { exec(this.name); }
        start() { exec(this.program); } // ! command-injection
      }
      app.get("/", (req) => { const job = new Job(); job.name = "ls"; job.program = req.query.a; job.title(); job.start(); });`,
    "hands on what a guard in it has established": `
      function demandPlain(text) { if (!/^\\w+$/.test(text)) throw new Error(); }
      function run(text) { exec("ls " + text); }
      app.get("/", (req) => { demandPlain(req.query.a); run(req.query.a); });`,
    "is stopped by the caller's guard on one field": `
      function run(body) { exec("ls " + body.folder); }
      app.post("/", (req) => { if (req.body.folder === "docs") run(req.body); });`,
    "is given the text around the input": `
      function load(address) { return fetch(address); }
      function open(address) { return fetch(address); } // ! ssrf
      function within(base, part) { return String(base) + "/" + part; }
      app.get("/", (req) => { load(within("https://example.org", req.query.a)); open(req.query.a); });`,
    "adds to a list that it is given": `
      function collect(all, text) { log(); all.push(text); }
      app.get("/", (req) => { const all = []; collect(all, req.query.a); exec(all.join(" ")); }); // ! command-injection`,
    "calls back a function in an argument's field": `
      function each(options, text) { options.onItem(text); }
      app.get("/", (req) => each({ onItem: (item) => exec(item) }, req.query.a)); // ! command-injection`,
    "throws its argument to the caller": `
      function refuse(text) { log(); throw text; }
      app.get("/", (req) => { try { refuse(req.query.a); } catch (text) { exec(text); } }); // ! command-injection`,
    "settles where input moves one argument further in each round": `
      function shift(a, b, c, d) { if (more()) return shift(b, c, d, ""); return a; }
      app.get("/", (req) => exec(shift("", "", "", req.query.a))); // ! command-injection`,
    "settles for functions that call each other": `
      function even(a, b) { if (more()) odd(b, a); }
      function odd(a, b) { even(a, ""); exec(a); } // ! command-injection
      app.get("/", (req) => even("", req.query.a));`,
    "is that of a subclass which overrides what the method uses": `
      class Base { handle(text) { log(); this.act(text); } act(text) { log(text); } }
      class Quiet extends Base {}
      class Loud extends Base { act(text) { exec(text); } } // ! command-injection
      const [quiet, loud] = [() => new Quiet(), () => new Loud()];
      app.get("/", (req) => { quiet().handle(req.query.a); loud().handle(req.query.b); });`,
    "is that of the class in between which overrides it": `
      class Base { handle(text) { log(); this.act(text); } act(text) { log(text); } }
      class Loud extends Base { act(text) { exec(text); } } // ! command-injection
      class Louder extends Loud {}
      const louder = () => new Louder();
      app.get("/", (req) => louder().handle(req.query.a));`,
    "sees a field through objects that are made from each other": `
      class Job {
        fork() { log(); return Object.create(this); }
        start() { exec(this.program); if (more()) this.fork().start(); } // ! command-injection
      }
      app.get("/", (req) => { const job = new Job(); job.program = req.query.a; job.fork().fork().start(); });`,
    "starts a function that it makes and gives back": `
      function later(text) { log(); return () => exec(text); } // ! command-injection
      app.get("/", (req) => { later(req.query.a); });`,
  };
  for (const [title, code] of Object.entries(cases)) it(title, () => checkBySummary(code));
});

describe("what a summary cannot decide", () => {
  checkEach("a.js", {
    "a constant for a check, however many harmless ones came first": `
      const crypto = require("crypto");
      function seal(cipher) { return crypto.createCipheriv(cipher, key(), nonce()); } // ! weak-cipher
      function pass(cipher) { log(); return seal(cipher); }
      ${Array.from({ length: 6 }, (_, at) => `exports.safe${at} = () => pass("aes-256-gcm");`).join(" ")}
      exports.old = () => pass("des");`,
    "a branch that the caller rules out": `
      function run(text, isReal) { log(); if (isReal) sink(text); }
      exports.dry = () => run(source(), false);`,
    "a pattern that is slow only for one caller": `
      function fits(pattern, text) { log(); return new RegExp(pattern).test(text); } // ! exponential-regex
      function pass(pattern, text) { log(); return fits(pattern, text); }
      exports.slow = () => pass("^(a+)+$", source());`,
    "a branch that a caller further out rules out, around the callee's own input": `
      function run(isReal) { log(); if (isReal) sink(source()); }
      function pass(isReal) { log(); run(isReal); }
      exports.dry = () => pass(false);`,
    "input that goes from one callee to another through a variable": `
      let current;
      function remember(text) { log(); current = text; }
      function use() { sink(current); } // !
      function both(text) { remember(text); use(); }
      exports.go = () => both(source());`,
  });
});

describe("a stand-in that a test defines", () => {
  it("does not hide the library's function from the product", () =>
    checkFiles({
      "app/page.php": `<?php namespace Shop;\nsystem($_GET["a"]); // ! command-injection`,
      "tests/PageTest.php": "<?php namespace Shop;\nfunction system($command) { return true; }",
    }));
});

describe("state that entry points share", () => {
  it("is no constant where any function assigns it", () =>
    checkFiles({
      "app.js": `${EXPRESS}let printer = "screen"; const settings = { mode: "dry" }; const fixed = "screen";
        app.post("/a", (req) => { printer = req.query.printer; settings.mode = "real"; });
        app.post("/b", (req) => { if (printer === "paper") exec(req.query.file); }); // ! command-injection
        app.post("/c", (req) => { if (settings.mode === "real") exec(req.query.file); }); // ! command-injection
        app.post("/d", (req) => { if (fixed === "paper") exec(req.query.file); });`,
      "views.py": `import os\nfrom flask import Flask, request\napp = Flask(__name__)\nprinter = "screen"
@app.route("/a")
def choose():
    global printer
    printer = "paper"
@app.route("/b")
def print_it():
    if printer == "paper":
        os.system(request.args["file"]) # ! command-injection`,
    }));

  it("holds a connection that a later function sets up", () =>
    checkFiles({
      "app.js": `${EXPRESS}let handle;
        app.get("/", (req) => handle.all("select * from t where a = " + req.query.a)); // ! sql-injection
        exports.connect = () => { handle = new (require("sqlite3").Database)("t.db"); };`,
    }));
});

describe("the order of things", () => {
  const HELPERS = 6;
  const statement = fc
    .tuple(fc.nat(5), fc.nat(HELPERS - 1), fc.nat(3), fc.nat(3))
    .map(([form, callee, first, second]) => {
      const [a, b] = [first, second].map((choice) => ["a", "b", '"ls"', "{ a }.a"][choice]);
      const call = `lib.helper${callee}(${a}, ${b})`;
      return [
        `exec(${a});`,
        `${call};`,
        `a = ${call};`,
        `if (more()) return ${call};`,
        `b = "x " + ${a};`,
        `if (b === "ls") ${call};`,
      ][form];
    });
  const bodies = fc.array(fc.array(statement, { minLength: 1, maxLength: 4 }), {
    minLength: HELPERS,
    maxLength: HELPERS,
  });

  it("changes no finding: neither that of the files, nor that of the callers", async () => {
    let flaws = 0;
    const property = fc.asyncProperty(bodies, async (helpers) => {
      const lib = helpers.map((body, at) => `lib.helper${at} = function (a, b) {\n${body.join("\n")}\nreturn b;\n};`);
      const shared = {
        "lib.js": `const { exec } = require("child_process");\nconst lib = module.exports;\n${lib.join("\n")}`,
      };
      const route = (at) =>
        `${EXPRESS}const lib = require("./lib");\napp.get("/${at}", (req) => exec(lib.helper${at}(req.query.a, "")));`;
      const placesWith = async (order: number[]) => {
        const routes = Object.fromEntries(order.map((at, position) => [`route${position}.js`, route(at)]));
        const { found } = await scanFiles({ ...routes, ...shared });
        return [
          ...new Set(found.map((place) => place.replace(/^route(\d)/, (_, position) => `route${order[position]}`))),
        ].sort();
      };
      const forward = await placesWith([0, 1, 2, 3, 4, 5]);
      flaws += forward.length;
      assert.deepEqual(await placesWith([5, 4, 3, 2, 1, 0]), forward);
    });
    await fc.assert(property, { seed: 17, numRuns: RUNS });
    assert.ok(flaws > 0);
  });
});

describe("middleware that wraps a response again in each round", () => {
  const wrappers = ["A", "B", "C", "D", "E"].map(
    (name) => `
type Writer${name} struct { http.ResponseWriter; request *http.Request }
type Step${name} struct { next Handler }
func (s Step${name}) Serve(w http.ResponseWriter, r *http.Request) {
  wrapped := &Writer${name}{ResponseWriter: w, request: r}
  if r.Method == "GET" { s.next.Serve(wrapped, r) }
  s.next.Serve(w, r)
}`,
  );

  it("is followed to its end", () =>
    checkFiles({
      "serve.go": `package serve
import ("net/http"; "os")
type Handler interface { Serve(w http.ResponseWriter, r *http.Request) }
${wrappers.join("\n")}
type Remover struct {}
func (Remover) Serve(w http.ResponseWriter, r *http.Request) {
  os.Remove(r.FormValue("name")) // ! path-traversal
}`,
    }));
});
