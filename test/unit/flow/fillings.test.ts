import assert from "node:assert/strict";
import { LIMITS } from "../../../src/flow/limits";
import { scanFiles } from "./project";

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
    const { found } = await scanFiles({ "Jobs.cs": text }, { limits: { ...LIMITS, usualSteps: 0, exactSteps: 0 } });
    assert.deepEqual(found, ["Jobs.cs:8 path-traversal"]);
  });
});
