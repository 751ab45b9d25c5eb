import assert from "node:assert/strict";
import { guidanceAddition } from "../../../src/vscode/findings/guidanceLine";

describe("a line of review guidance", () => {
  it("is added once, as one line, after front matter that applies it to every file", () => {
    const text = guidanceAddition("", "No talk\nof names");
    assert.match(text, /^---\n[^]*applyTo: "\*\*"\n---\n\n- No talk of names\n$/);
    assert.equal(guidanceAddition(text.replaceAll("\n", "\r\n"), "No talk of names"), "");
    assert.equal(guidanceAddition("- One", "Two"), "\n- Two\n");
  });
});
