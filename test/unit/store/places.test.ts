import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { TrackedFile } from "../../../src/store/files";
import { holdsExactly } from "../../../src/store/quotes";

const TEXT = 'const a = 1;\nrun("x", input);\nconst b = 2;\n';
const QUOTE = 'run("x", input)';

function locate(text, quote = QUOTE) {
  return new Document("a.js", text).locate(text.indexOf(quote), text.indexOf(quote) + quote.length);
}

/** Makes each `[old, new]` edit in turn, and says where the quote stands then, as `line:column`, or "gone". */
function after(edits, text = TEXT, location = locate(text)) {
  const file = new TrackedFile(1, "a.js");
  file.see(new Document("a.js", text));
  const { digest } = file;
  for (const [old, replacement] of edits) {
    const start = locate(text, old);
    file.see(new Document("a.js", (text = text.replace(old, replacement))), start);
  }
  const anchor = file.follow(location, digest);
  return anchor.isGone ? "gone" : `${anchor.location.line}:${anchor.location.column}`;
}

describe("a finding's place", () => {
  for (const [title, edits, expected] of [
    ["moves down with lines added above", [["", "// one\n// two\n"]], "4:1"],
    ["moves up with a line removed above", [["const a = 1;\n", ""]], "1:1"],
    ["moves along its line", [["1;\n", "1;\n  await "]], "2:9"],
    ["stays for an edit below", [["2", "3"]], "2:1"],
    ["survives a formatter that rewrites the whole file", [[TEXT, "\n\nrun(\n  'x',\n  input\n);"]], "3:1"],
    ["goes when its code is changed", [["input", "42"]], "gone"],
    ["goes when its line is deleted", [[`${QUOTE};\n`, ""]], "gone"],
    [
      "comes back on undo",
      [
        ["input", "42"],
        ["42", "input"],
      ],
      "2:1",
    ],
    [
      "follows a cut and paste",
      [
        [`${QUOTE};\n`, ""],
        ["2;\n", `2;\n${QUOTE};`],
      ],
      "3:1",
    ],
  ]) {
    it(title, () => assert.equal(after(edits), expected));
  }

  it("does not jump to equal code elsewhere when its own is changed", () => {
    assert.equal(after([["input", "42"]], `${TEXT}${QUOTE};`), "gone");
  });

  it("is found again by a quote whose secret is masked", () => {
    const location = { path: "a.js", line: 1, endLine: 1, quote: 'key = "********"' };
    assert.equal(after([["key", "\n  key"]], 'key = "s3cr3t!!"', location), "2:3");
  });

  it("may be replaced only while it holds exactly its quote", () => {
    assert.ok(holdsExactly(locate(TEXT), new Document("a.js", TEXT)));
    assert.ok(!holdsExactly(locate(TEXT), new Document("a.js", TEXT.replace("input", "other"))));
  });
});
