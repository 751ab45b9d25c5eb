import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { analyze } from "../../../src/score/analyze";
import { agent, DESCRIPTION, NAME, prompt, skillWithKeys } from "../../../src/score/checks/examples";
import { readScoredFile } from "../../../src/score/file/scoredFile";
import { workspaceWith } from "../../support/files";

/** Each row has a faulty text, and what its quick fix puts in. With nothing there, it must have none. */
function checkQuickFixes(rule, exampleWith, rows) {
  describe(rule, () => {
    for (const [text, replacement] of rows) {
      it(`${replacement ? "mends" : "leaves"} ${JSON.stringify(text)}`, async () => {
        const [[path, content]] = Object.entries<string>(exampleWith(text).files);
        const file = await readScoredFile({ document: new Document(path, content) }, await workspaceWith({}));
        const found = analyze(file).drafts.filter((draft) => draft.rule === rule);
        assert.deepEqual(
          found.map(({ fix }) => fix.replacement),
          [replacement],
        );
      });
    }
  });
}

describe("a quick fix keeps what a skill or a prompt says", () => {
  checkQuickFixes("front-matter-syntax", (text) => skillWithKeys(NAME, text), [
    ['description: "Reviews" code in src', String.raw`"\"Reviews\" code in src"`],
    ["description: 'Reviews the user's code'", `"Reviews the user's code"`],
    ["description: Use when: a  release\n  is due", '"Use when: a  release is due"'],
    ['description: "Reviews" code in "src"'],
    ["description: 'Reviews' code in 'src'"],
    [String.raw`description: "Reads C:\dir\new"`],
    ["description: Use when: due # ask first"],
    ["description: Writes notes\n  license: MIT"],
    ["metadata:\n\towner:\n\t\tteam: docs", "metadata:\n  owner:\n    team: docs"],
    ["metadata:\n    owner:\n\t\tteam: docs"],
  ]);

  checkQuickFixes("front-matter-strict", (text) => skillWithKeys(NAME, DESCRIPTION, text), [
    ["metadata: {beta: true, rank: '2'}", 'metadata:\n  beta: true\n  rank: "2"'],
    ["argument-hint: [version]", 'argument-hint: "[version]"'],
    ["metadata: {version: 1.10}"],
    ["license: &terms MIT"],
    ["allowed-tools: [Read, # for now\n  Grep]"],
  ]);

  checkQuickFixes("deprecated-key", agent, [["infer: False", "disable-model-invocation: true"], ["infer: never"]]);

  checkQuickFixes("undeclared-variable", prompt, [
    ["Write notes for ${version}.", "${input:version}"],
    ["Keep the notes in ${HOME}."],
    ["Keep the notes in ${target}/notes."],
    ["Run git log --since ${day} first."],
    ["Set tag=v1 first.\n\nThen push ${tag} there."],
    ["Explain line ${lineNumber} here."],
  ]);
});
