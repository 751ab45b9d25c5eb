import assert from "node:assert/strict";
import { LIMITS } from "../../../src/flow/limits";
import { scanFiles } from "./project";

const BY_SUMMARY = { limits: { ...LIMITS, usualSteps: 0, exactSteps: 0 } };

describe("what a summary puts into an argument of a declared type", () => {
  it("goes into that field alone", async () => {
    const text = `class Job { public string Title { get; set; } public string Folder { get; set; } }
      class JobsController : Controller {
        static void Rename(Job job, string title) { if (title != null) job.Title = title; }
        public void Add(string title) {
          var job = new Job();
          Rename(job, title);
          System.IO.File.Delete(job.Folder);
          System.IO.File.Delete(job.Title);
        }
      }`;
    const { found } = await scanFiles({ "Jobs.cs": text }, BY_SUMMARY);
    assert.deepEqual(found, ["Jobs.cs:8 path-traversal"]);
  });
});

describe("a summary that reads more fields than a value has room for", () => {
  it("still leaves out those that it does not read", async () => {
    const fields = [..."abcdefghijkl"].map((name) => `job.${name}`).join(" + ");
    const text = `const { exec } = require("child_process");
      function show(job) { exec("ls " + ${fields}); }
      function run(job) { exec("rm " + ${fields}); }
      require("express")().get("/", (req) => { show({ title: req.query.a }); run({ k: req.query.a }); });`;
    const { found } = await scanFiles({ "app.js": text }, BY_SUMMARY);
    assert.deepEqual(found, ["app.js:3 command-injection"]);
  });
});
