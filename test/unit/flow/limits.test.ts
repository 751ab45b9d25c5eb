import assert from "node:assert/strict";
import { LIMITS } from "../../../src/flow/limits";
import { parse } from "../../../src/host/workers/parser";
import { analyzeTree } from "./check";
import { checkFiles, scanFiles } from "./project";

const times = (amount, write, separator = "\n") => Array.from({ length: amount }, (_, at) => write(at)).join(separator);
const EXPRESS = 'const { exec } = require("child_process");\nconst app = require("express")();\n';
const SMALL = { limits: { ...LIMITS, usualSteps: 50, exactSteps: 100, mostSteps: 1_000, pendingSummaries: 5 } };

/** `layer0` passes its argument down to `layer${depth}`. */
const layers = (depth) => times(depth, (at) => `function layer${at}(given) { layer${at + 1}(given); }`);
const cutsIn = ({ gaps }) => gaps.filter(({ kind }) => kind === "cutShort").map(({ path, note }) => `${path}: ${note}`);

describe("a request that is passed on before it is read", () => {
  const DEPTH = 20;
  const applications = {
    "app.js": `${EXPRESS}${layers(DEPTH)}
      function layer${DEPTH}(call) { exec("du " + call.request.query.folder); } // ! command-injection
      app.get("/", (req, res) => layer0({ request: req }));`,
    "views.py": `import os\nfrom django.urls import path
${times(DEPTH, (at) => `def _layer${at}(given):\n    _layer${at + 1}(given)`)}
def _layer${DEPTH}(given):
    os.system("du " + given.GET["folder"]) # ! command-injection
def size(request):
    _layer0(request)`,
    "Size.java": `import javax.servlet.http.*;
      public class Size extends HttpServlet {
        public void doGet(HttpServletRequest request, HttpServletResponse response) { layer0(request); }
        ${times(DEPTH, (at) => `private void layer${at}(Object given) { layer${at + 1}(given); }`)}
        private void layer${DEPTH}(Object given) { Runtime.getRuntime().exec("du " + given.getParameter("f")); } // ! command-injection
      }`,
    "main.go": `package main
      import ("net/http"; "os/exec")
      func main() { http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { layer0(r) }) }
      ${times(DEPTH, (at) => `func layer${at}(given any) { layer${at + 1}(given) }`)}
      func layer${DEPTH}(given any) { exec.Command("sh", "-c", "du " + given.FormValue("f")) } // ! command-injection`,
  };
  for (const [path, text] of Object.entries(applications)) {
    it(`is followed through ${DEPTH} layers in ${path}`, () => checkFiles({ [path]: text }));
  }

  it("is followed back up from a helper that is given nothing", () =>
    checkFiles({
      "page.php": `<?php
        ${times(10, (at) => `function layer${at}() { return layer${at + 1}(); }`)}
        function layer10() { return $_GET["folder"]; }
        system("du " . layer0()); // ! command-injection
        system("ls " . layer0()); // ! command-injection`,
    }));
});

describe("input beyond the usual limits", () => {
  it("reaches every function of a dispatch table", () =>
    checkFiles({
      "app.js": `${EXPRESS}const actions = { ${times(20, (at) => `action${at}: (text) => text.at(${at}),`)}
        banner: (text) => exec("figlet " + text), // ! command-injection
      };
      app.get("/", (req) => actions[req.query.action](req.query.text));`,
    }));

  it("reaches every implementation of an interface", () =>
    checkFiles({
      "Tasks.java": `import javax.servlet.http.*;
        interface Task { void run(String text); }
        ${times(9, (at) => `class Task${at} implements Task { public void run(String text) { } }`)}
        class Shell implements Task { public void run(String text) { Runtime.getRuntime().exec(text); } } // ! command-injection
        class Page extends HttpServlet {
          Task task;
          public void doGet(HttpServletRequest request, HttpServletResponse response) { task.run(request.getParameter("t")); }
        }`,
    }));

  it("reaches a method that is inherited from far above", () =>
    checkFiles({
      "app.js": `${EXPRESS}class Level0 { list(folder) { exec("ls " + folder); } } // ! command-injection
        ${times(20, (at) => `class Level${at + 1} extends Level${at} {}`)}
        app.get("/", (req) => new Level20().list(req.query.folder));`,
    }));

  it("reaches a function that was often called with nothing before", () =>
    checkFiles({
      "app.js": `${EXPRESS}function list({ from }) { exec("ls " + from.query.folder); } // ! command-injection
        app.get("/", (req) => { ${times(6, () => "list({ from: other() });", " ")} list({ from: req }); });`,
    }));

  it("reaches every route that one factory makes", () =>
    checkFiles({
      "app.js": `${EXPRESS}const wrap = (action) => (req, res) => action(req.query);
        ${times(8, (at) => `app.get("/${at}", wrap((query) => query.page));`)}
        app.get("/last", wrap((query) => exec("ls " + query.folder))); // ! command-injection`,
    }));

  it("reaches a function that is made many times before it is given any", () =>
    checkFiles({
      "a.js": `const app = require("express")();
        app.get("/", (req) => {
          const defer = (text, other) => { timers.slot = () => eval(text + other()); }; // ! code-injection
          const timers = {};
          ${'defer("1", () => "");'.repeat(8)}
          defer(req.query.a, () => "");
        });`,
    }));

  it("is followed round a loop for as long as it spreads", () =>
    checkFiles({
      "app.js": `${EXPRESS}app.get("/", (req) => {
        let [a, b, c, d] = ["", "", "", ""];
        while (more()) {
          exec("ls " + d); // ! command-injection
          d = c; c = b; b = a; a = req.query.folder;
        }
      });`,
    }));

  it("is not lost among many pieces that are safe", async () => {
    const escaped = times(20, (at) => `shellQuote(req.query.field${at})`, " + ");
    const { found } = await scanFiles({
      "app.js": `${EXPRESS}app.get("/", (req) => exec(${escaped} + req.query.raw));`,
    });
    assert.deepEqual(found, ["app.js:3 command-injection"]);
  });

  it("is followed to any depth, by queueing what lies below the deepest summary", async () => {
    const text = `${EXPRESS}${layers(60)}\nfunction layer60(text) { exec(text); }\napp.get("/", (req) => layer0(req.query.a));`;
    const result = await scanFiles({ "app.js": text }, SMALL);
    assert.deepEqual([result.found, result.gaps], [["app.js:63 command-injection"], []]);
  });

  it("is followed after much work that has nothing to do with it", async () => {
    const text = `${EXPRESS}function tidy(list) { return list.length + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8; }
      function list(folder) { exec("ls " + folder); }
      app.get("/", (req) => { ${times(20, () => "tidy([]);", " ")} list(req.query.folder); });`;
    const result = await scanFiles({ "app.js": text }, SMALL);
    assert.deepEqual([result.found, result.gaps], [["app.js:4 command-injection"], []]);
  });
});

describe("input that meets an outer limit", () => {
  const stops = {
    "too many steps": `function run(text) { ${times(600, () => "tick(1);", " ")} exec(text); }
      app.get("/", (req) => run(req.query.a));`,
    "too many sinks": `function run(text) { ${times(60, () => "exec(text);", " ")} }
      function pass(text) { ${times(20, () => "tick(1);", " ")} ${times(20, () => "tick(2);", " ")} run(text); }
      app.get("/", (req) => pass(req.query.a));`,
    "too many functions": `const actions = [${times(100, (at) => `(text) => text.at(${at}),`, " ")} (text) => exec(text)];
      app.get("/", (req) => actions[req.query.action](req.query.a));`,
    "too many pieces": `app.get("/", (req) => {
      const all = ${times(20, (at) => `req.query.field${at}`, " + ")};
      ${times(20, (at) => `if (req.query.field${at} !== "yes") return;`, " ")}
      exec(all);
    });`,
  };
  for (const [cause, code] of Object.entries(stops)) {
    it(`is a gap, when it meets one for: ${cause}`, async () => {
      const cuts = cutsIn(await scanFiles({ "app.js": EXPRESS + code }, SMALL));
      assert.equal(cuts.length, 1, cuts.join("\n"));
      assert.match(cuts[0], new RegExp(`^app\\.js: Input was not followed beyond line \\d+: .*${cause}`));
    });
  }

  it("is no gap where a function between is given none", async () => {
    const code = (argument) => `function run(text) { ${times(600, () => "tick(1);", " ")} exec(text); }
      function pass(text) { log(); run(text); }
      app.get("/", (req) => pass(${argument}));`;
    const cutsFor = async (argument) => cutsIn(await scanFiles({ "app.js": EXPRESS + code(argument) }, SMALL));
    assert.deepEqual([(await cutsFor("req.query.a")).length, await cutsFor('"ls"')], [1, []]);
  });

  it("is no gap where no input is given", async () => {
    const text = `${EXPRESS}${layers(30)}\nfunction layer30(text) { exec(text); }\napp.get("/", () => layer0("ls"));`;
    assert.deepEqual((await scanFiles({ "app.js": text }, SMALL)).gaps, []);
  });
});

describe("the work of an analysis", () => {
  async function analyse(text, options = {}, change = (module) => module) {
    return analyzeTree("app.js", "javascript", (await parse("javascript", text)).root, options, change);
  }

  it("is small for lists that hold each other many times", async () => {
    const nested = times(8, (at) => `const list${at + 1} = [${times(60, () => `list${at}`, ", ")}];`);
    const text = `${EXPRESS}app.get("/", (req) => { const list0 = [req.query.a]; ${nested} exec("ls " + list8); });`;
    const { detections, abandoned } = await analyse(text, { limits: { ...LIMITS, mostSteps: 20_000 } });
    assert.deepEqual([detections.map(({ rule }) => rule), abandoned], [["command-injection"], []]);
  });

  it("is charged for reading large objects, and not only for evaluating", async () => {
    const text = `${EXPRESS}app.get("/", (req) => {
      const big = { ${times(300, (at) => `field${at}: req.query.a`, ", ")} };
      ${times(300, () => "describe(big);", " ")}
    });`;
    assert.deepEqual((await analyse(text, { limits: { ...LIMITS, mostSteps: 20_000 } })).abandoned, [
      { path: "app.js", error: undefined },
    ]);
  });

  it("tells a fault of its own from code that is too complex", async () => {
    const damaged = (module) => ({
      ...module,
      body: [{ kind: "evaluate", value: { kind: "template", parts: [null] } }],
    });
    const { abandoned } = await analyse("1;", {}, damaged);
    assert.match(abandoned[0].error, /^TypeError/);
  });

  it("gives what it has found when it is stopped", async () => {
    const stop = new Int32Array(new SharedArrayBuffer(4));
    const stopAtWait = (module) => {
      const spy = (statement) => ({
        get kind() {
          Atomics.store(stop, 0, 1);
          return statement.kind;
        },
        value: statement.value,
      });
      return {
        ...module,
        body: module.body.map((each) => (JSON.stringify(each).includes('"wait"') ? spy(each) : each)),
      };
    };
    const text = "eval(location.hash);\nwait();\neval(location.search);";
    const { detections, isOutOfTime } = await analyse(text, { stop }, stopAtWait);
    assert.deepEqual([detections.map(({ start }) => start), isOutOfTime], [[0], true]);
  });
});
