// A project in four languages that is a function of its state, and the random steps that change that state.
import fc from "fast-check";

const STRIPE_KEY = ["sk", "live", "4eC39HqLyjWDarjtT1zdp7dc"].join("_");

/** For each file, its versions. They differ in bodies, in declarations, in imports or in settings. */
const VERSIONS: Record<string, string[]> = {
  "web/app.ts": ["clean(req.query.host)", "req.query.host", '"localhost"'].map(
    (argument) => `import express from "express";
import { clean } from "@lib/clean";
import { Shell } from "./shell";
import { runIt } from "custom-runner";
const app = express();
app.get("/ping", (req, res) => res.json(new Shell().run(${argument})));
app.get("/custom", (req, res) => res.json(runIt(req.query.job)));
`,
  ),
  "web/shell.ts": ["extends Runner {}", "{}", "extends Runner { run(host) { return host.length; } }"].map(
    (rest) => `import { Runner } from "./runner";\nexport class Shell ${rest}\n`,
  ),
  "web/runner.ts": [
    'run(host) { exec("ping " + host); }',
    'run(host) { exec("ping"); }',
    'run(_, host) { exec("ping " + host); }',
  ].map((method) => `import { exec } from "child_process";\nexport class Runner {\n  ${method}\n}\n`),
  "web/token.ts": ["KEY", "process.env.KEY"].map(
    (key) =>
      `import jwt from "jsonwebtoken";\nimport { KEY } from "./key";\nexport const sign = (user) => jwt.sign(user, ${key});\n`,
  ),
  "web/key.ts": [`"${STRIPE_KEY}"`, '"plain words"', "process.env.KEY"].map(
    (value) => `export const KEY = ${value};\n`,
  ),
  "web/strict/clean.ts": ["parseInt(text)", "text"].map((result) => `export const clean = (text) => ${result};\n`),
  "web/lax/clean.ts": ["text.trim()", "Number(text)"].map((result) => `export const clean = (text) => ${result};\n`),
  "web/app.test.ts": ["process.argv[2]", '"x"'].map(
    (argument) => `import { Shell } from "./shell";\nnew Shell().run(${argument});\n`,
  ),
  "web/tsconfig.json": ["lax", "strict"].map((folder) =>
    JSON.stringify({ compilerOptions: { baseUrl: ".", paths: { "@lib/*": [`${folder}/*`] } } }),
  ),
  "api/views.py": ['request.args["name"]', 'int(request.args["name"])'].map(
    (argument) => `from flask import Flask, request
from store import Store
app = Flask(__name__)

@app.route("/find")
def find():
    Store().find(${argument})
    return "ok"
`,
  ),
  "api/store.py": [
    "class Store(Base):\n    pass",
    "class Store:\n    pass",
    "class Store(Base):\n    def quote(self, text):\n        return int(text)",
  ].map((definition) => `from base import Base\n\n${definition}\n`),
  "api/base.py": ["text", '"fixed"'].map(
    (result) => `import os

class Base:
    def quote(self, text):
        return ${result}

    def find(self, name):
        os.system("grep %s" % self.quote(name))
`,
  ),
  "java/shop/Page.java": ['request.getParameter("q")', '"all"'].map(
    (argument) => `package shop;
import javax.servlet.http.*;
public class Page extends HttpServlet {
  private Task task = new Job();
  protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
    task.start(${argument});
  }
}
`,
  ),
  "java/shop/Task.java": ["start", "begin"].map(
    (name) => `package shop;\npublic interface Task { void ${name}(String text) throws Exception; }\n`,
  ),
  "java/shop/Job.java": [
    'Runtime.getRuntime().exec("sh -c " + text)',
    'java.security.MessageDigest.getInstance(new java.util.Properties().getProperty("hash", "SHA-256"))',
  ].map(
    (statement) =>
      `package shop;\npublic class Job implements Task {\n  public void start(String text) throws Exception { ${statement}; }\n}\n`,
  ),
  "java/app.properties": ["hash=MD5\n", "hash=SHA-512\n"],
  "go/go.mod": ["example.com/shop", "example.com/other"].map((name) => `module ${name}\n`),
  "go/main.go": ['r.FormValue("f")', '"index"'].map(
    (argument) => `package main
import (
  "net/http"
  "example.com/shop/files"
)
func main() {
  http.HandleFunc("/f", func(w http.ResponseWriter, r *http.Request) { files.Read(${argument}) })
}
`,
  ),
  "go/files/read.go": ["name", '"fixed"'].map(
    (path) => `package files\nimport "os"\nfunc Read(name string) { os.ReadFile("/data/" + ${path}) }\n`,
  ),
  "notes.md": ["Nothing here.\n", `Use ${STRIPE_KEY} to pay.\n`],
  "assay.config.json": [
    {},
    { rules: { "command-injection": "low", "path-traversal": "off" } },
    { sinks: [{ api: "custom-runner.runIt", kind: "command" }] },
  ].map((rest) => JSON.stringify({ version: 1, ...rest })),
  // Enough files for their links to be kept.
  ...Object.fromEntries(
    Array.from({ length: 12 }, (_, at) => [`web/more/part${at}.ts`, [`export { clean } from "@lib/clean";\n`]]),
  ),
};

export interface Step {
  action: "edit" | "shift" | "rename" | "remove" | "copy";
  file: string;
  version: number;
  isCommitted: boolean;
}

export const anyStep: fc.Arbitrary<Step> = fc.record({
  action: fc.constantFrom("edit", "edit", "edit", "edit", "shift", "rename", "remove", "copy"),
  file: fc.constantFrom(...Object.keys(VERSIONS).filter((file) => VERSIONS[file].length > 1)),
  version: fc.nat(),
  isCommitted: fc.boolean(),
});

export class RandomProject {
  /** By path. */
  readonly files = new Map(Object.entries(VERSIONS).map(([path, [text]]) => [path, text]));

  /** A step on a file that was removed or renamed brings it back. */
  take({ action, file, version }: Step): void {
    const text = this.files.get(file);
    const otherPath = file.replace(/(?=\.\w+$)/, "2");
    const others = VERSIONS[file].filter((each) => each !== text);
    if (text === undefined || action === "edit") this.files.set(file, others[version % others.length]);
    else if (action === "shift") this.files.set(file, `\n${text}`);
    else {
      if (action !== "remove") this.files.set(otherPath, text);
      if (action !== "copy") this.files.delete(file);
    }
  }
}
