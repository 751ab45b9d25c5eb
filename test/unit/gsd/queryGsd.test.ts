import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { MAX_ITEMS, queryGsd } from "../../../src/gsd/queryGsd";
import { folderWith, workspaceAt, workspaceWith } from "../../support/files";
import { never } from "../../support/model";

const STATE = `---
milestone: v1.1
status: stale
stopped_at: Wrote the form: half of it
---
# Project State

**Current focus:** Search

## Current Position

Phase: 02 of 5 (Search)
**Plan:** 2 of 2
Status: In progress

### Decisions

- Use the database's own
  full-text index

### Blockers/Concerns

None yet.
`;

const ROADMAP = `# Roadmap: Library

## Milestones

- **v1.0 Shelves** - shipped

## Phases

<details>
<summary>v1.0</summary>

- [x] Phase 1: Shelves (1/1 plans) — completed

</details>

- [ ] **Phase 2: Search** - Find books

\`\`\`
### Phase 77: An example
\`\`\`

### Phase 10: Export
**Goal:** Readers take their data

### Phase 2: Search
**Goal**: Readers find a book
**Depends on**: Phase 1
**Requirements**: [FIND-01, FIND-02]  <!-- OLD-09 -->
**Success Criteria** (what must be TRUE):
  1. A title finds its book
  2. A typo still does
**Plans**: 2 plans

- [x] 02-01: Index

#### Phase 02.1: Hot fix (INSERTED)

## Progress

| Phase | Plans Complete | Status |
|---|---|---|
| 2. Search | 1/2 | In progress |
| 3. Loans | 0/1 | Deferred |
`;

const PROJECT = {
  ".gitignore": ".planning/*\n",
  ".planning/STATE.md": STATE,
  ".planning/ROADMAP.md": ROADMAP,
  ".planning/milestones/v1.0-phases/01-shelves/01-01-SUMMARY.md": "",
  ".planning/milestones/v1.0-phases/10-an-older-ten/10-01-PLAN.md": "",
  ".planning/phases/02-search/02-01-index-PLAN.md":
    "---\nwave: 1\n---\n<objective>\nBuild the index.\n\nPurpose: speed\n</objective>",
  ".planning/phases/02-search/02-01-SUMMARY.md": "# Summary\n\n**Titles are indexed**\n",
  ".planning/phases/02-search/02-02-PLAN.md": "<objective>Add the form.</objective>",
  ".planning/phases/02-search/02-PLAN-CHECK.md": "",
  ".planning/phases/LIB-02.1-hot-fix/plans/PLAN-01.md": "",
  ".planning/phases/LIB-02.1-hot-fix/plans/SUMMARY-01.md": "",
  ".planning/phases/LIB-02.1-hot-fix/02.1-VERIFICATION.md": "---\nstatus: human_needed\n---\n",
  "src/a.js": "",
};

const ask = async (query, files = PROJECT) => queryGsd(await workspaceWith(files), query, never);
const answer = async (query, files?) => (await ask(query, files)).data.result;

describe("querying a get-shit-done plan", () => {
  it("gives the state, from the body before the front matter", async () => {
    const result = {
      path: ".planning/STATE.md",
      milestone: "v1.1",
      phaseNumber: "2",
      phase: "02 of 5 (Search)",
      plan: "2 of 2",
      status: "In progress",
      focus: "Search",
      stoppedAt: "Wrote the form: half of it",
      decisions: ["Use the database's own full-text index"],
      todos: [],
      blockers: [],
    };
    assert.deepEqual(await ask({ op: "state" }), {
      data: { kind: "gsd", version: 1, op: "state", result, notes: [] },
      truncated: false,
    });
  });

  it("gives the roadmap's phases in order, from its list, headings and table", async () => {
    const { phases, milestones } = await answer({ op: "roadmap" });
    assert.deepEqual(milestones, ["v1.0 Shelves - shipped"]);
    assert.deepEqual(
      phases.map(({ number, name, mark }) => `${number} ${name} ${mark}`),
      ["1 Shelves complete", "2 Search open", "2.1 Hot fix (INSERTED) open", "3 Loans deferred", "10 Export open"],
    );
  });

  it("counts progress from the files", async () => {
    const { phases, ...totals } = await answer({ op: "progress" });
    assert.deepEqual(totals, { totalPhases: 5, completedPhases: 1, totalPlans: 4, completedPlans: 3 });
    assert.deepEqual(
      phases.map(({ status }) => status),
      ["complete", "inProgress", "needsReview", "deferred", "notStarted"],
    );
  });

  for (const phase of [undefined, "2", "02", "Phase 2", "search"]) {
    it(`gives the phase for ${phase}`, async () => {
      const folder = ".planning/phases/02-search";
      assert.deepEqual(await answer({ op: "phase", phase }), {
        number: "2",
        name: "Search",
        status: "inProgress",
        goal: "Readers find a book",
        dependsOn: "Phase 1",
        requirements: ["FIND-01", "FIND-02"],
        successCriteria: ["A title finds its book", "A typo still does"],
        folder,
        totalPlans: 2,
        completedPlans: 1,
        otherFiles: ["02-PLAN-CHECK.md"],
        plans: [
          {
            path: `${folder}/02-01-index-PLAN.md`,
            isComplete: true,
            objective: "Build the index.",
            wave: "1",
            outcome: "Titles are indexed",
          },
          { path: `${folder}/02-02-PLAN.md`, isComplete: false, objective: "Add the form." },
        ],
      });
    });
  }

  it("gives the same answers for files saved on Windows, and from a folder inside the project", async () => {
    const saved = Object.fromEntries(
      Object.entries(PROJECT).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]),
    );
    for (const op of ["state", "roadmap", "progress", "phase"]) {
      assert.deepEqual(await ask({ op, folder: "src" }, saved), await ask({ op }));
    }
  });

  it("names the next step when something is missing", async () => {
    await assert.rejects(ask({ op: "phase", phase: "../../src" }), { code: "INVALID_ARGS", hint: /1, 2, 2.1, 3, 10/ });
    await assert.rejects(ask({ op: "state" }, { "a.js": "" }), {
      code: "INVALID_ARGS",
      message: /No .planning folder/,
    });
    const streams = { ".planning/workstreams/web/STATE.md": STATE };
    await assert.rejects(ask({ op: "state" }, streams), { code: "INVALID_ARGS", hint: /\.planning\/workstreams\/web/ });
    assert.equal((await answer({ op: "state", folder: ".planning/workstreams/web" }, streams)).phaseNumber, "2");
  });

  it("does not pass off a file that it cannot understand as an empty plan", async () => {
    const { data, truncated } = await ask({ op: "roadmap" }, { ".planning/ROADMAP.md": "First this, then that." });
    assert.deepEqual([truncated, data.notes], [true, ["No phase was recognised in .planning/ROADMAP.md."]]);
  });

  it("masks secrets, and says what it capped", async () => {
    const key = ["AKIA", "QWERTYUIOP123456"].join("");
    const text = `Status: uses ${key}\n## Decisions\n${"- old\n".repeat(MAX_ITEMS)}- newest`;
    const { data, truncated } = await ask({ op: "state" }, { ".planning/STATE.md": text });
    assert.equal(data.result.status, `uses ${"*".repeat(key.length)}`);
    assert.deepEqual(
      [truncated, data.result.decisions.length, data.result.decisions.at(-1)],
      [true, MAX_ITEMS, "newest"],
    );
  });

  it("reads nothing outside the workspace", async () => {
    const root = folderWith({
      "STATE.md": STATE,
      "phases/02-search/02-01-PLAN.md": "",
      "open/.planning/ROADMAP.md": ROADMAP,
    });
    for (const name of ["STATE.md", "phases"]) symlinkSync(join(root, name), join(root, "open/.planning", name));
    const workspace = await workspaceAt(join(root, "open"));
    await assert.rejects(queryGsd(workspace, { op: "state" }, never), { code: "PATH_DENIED" });
    await assert.rejects(queryGsd(workspace, { op: "state", folder: ".." }, never), { code: "PATH_DENIED" });
    const { data, truncated } = await queryGsd(workspace, { op: "progress" }, never);
    assert.deepEqual([data.result.totalPlans, truncated], [0, true]);
  });

  it("stops when cancelled", async () => {
    await assert.rejects(queryGsd(await workspaceWith(PROJECT), { op: "progress" }, AbortSignal.abort()), {
      message: "Cancelled.",
    });
  });
});
