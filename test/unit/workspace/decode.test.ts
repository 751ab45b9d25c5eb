import assert from "node:assert/strict";
import iconv from "iconv-lite";
import { decodeText, toDocument } from "../../../src/workspace/decode";

describe("reading text as people save it", () => {
  const cases = [
    ["utf8", "// prix en € 😀", {}],
    ["utf8", "// é", { addBOM: true }],
    ["utf16le", "// 😀", { addBOM: true }],
    ["utf16be", "// é", { addBOM: true }],
  ];
  for (const [encoding, comment, options] of cases) {
    it(`${encoding}: ${comment}`, () => {
      const bytes = iconv.encode(`${comment}\r\nconst total = 1;\r\nrun(total);`, encoding, options);
      const document = toDocument("a.js", decodeText("a.js", bytes));
      assert.equal(document.text, `${comment}\nconst total = 1;\nrun(total);`);
    });
  }

  it("keeps the place of each letter of a Windows code page", () => {
    const decoded = (text, encoding) => decodeText("a.js", iconv.encode(text, encoding));
    assert.equal(decoded('run("déjà", x)', "cp1252"), 'run("d\uFFFDj\uFFFD", x)');
    assert.equal(decoded('run("Да", x)', "cp1251"), 'run("\uFFFD\uFFFD", x)');
  });

  it("tells binary files from text, and from source that it cannot read", () => {
    const video = Buffer.from([0x47, 0x40, 0x11, 0x10, 0x00, 0x42, 0xf0, 0x25]);
    assert.throws(() => decodeText("clip.ts", video), { reason: "binary" });
    for (const encoding of ["utf16le", "utf16be", "utf32le"]) {
      const bytes = iconv.encode("TOKEN = run(input)\n", encoding, { addBOM: encoding === "utf32le" });
      for (const path of ["a.py", ".env"]) assert.throws(() => decodeText(path, bytes), { reason: "unreadable" });
    }
    const code = `${"// A list of names.\n".repeat(2)}names.join("\0");`;
    assert.equal(decodeText("a.js", Buffer.from(code)), code);
  });

  it("keeps UTF-8 that first appears far into a file", () => {
    const text = `${"let a = 1;\n".repeat(50_000)}// é`;
    assert.equal(decodeText("a.js", Buffer.from(text)), text);
  });

  it("places a notebook's code by cell and line, and leaves outputs out", () => {
    const cells = [
      { cell_type: "markdown", source: "# Title" },
      { cell_type: "code", source: ["import os\n", "x = 1"], outputs: [{ text: "private output" }] },
      { cell_type: "code", source: "y = 2\nos.system(x)" },
    ];
    const document = toDocument("n.ipynb", JSON.stringify({ cells }));
    assert.equal(document.text, "import os\nx = 1\ny = 2\nos.system(x)");
    const start = document.text.indexOf("system");
    const location = document.locate(start, start + 6);
    assert.deepEqual(location, {
      path: "n.ipynb",
      cell: 3,
      line: 2,
      endLine: 2,
      column: 4,
      endColumn: 10,
      quote: "system",
    });
    assert.deepEqual(document.offsetsOf(location), [start, start + 6]);
  });
});
