import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { readFrameSources } from "../../../src/cli/codeFrame";
import { TimeLeft } from "../../../src/cli/progress";
import { ProgressBar } from "../../../src/cli/progressBar";
import { PLAIN_SCREEN, screenOf } from "../../../src/cli/screen";
import { resultText } from "../../../src/cli/textReport";
import { Document } from "../../../src/core/document";
import { MaskedView } from "../../../src/workspace/maskedView";
import { workspaceWith } from "../../support/files";
import {
  CONTROL_CHARACTER,
  flaw,
  HOSTILE_RESULTS,
  hostileFlaw,
  reportOf,
  scanOf,
  scoresOf,
} from "../findings/exportFixtures";

const TERMINAL = { isTTY: true, columns: 60 };
// eslint-disable-next-line no-control-regex
const OUR_CONTROLS = /\x1b\[\d+m|\r\x1b\[2K/g;

/** The text for a finding on `quote` in `reported`, while the disk holds `onDisk`. */
async function framed(path, reported, quote, onDisk = reported) {
  const start = reported.indexOf(quote);
  const location = new Document(path, reported).locate(start, start + quote.length);
  const sources = await readFrameSources(await workspaceWith({ [path]: onDisk }), new MaskedView(), [location]);
  return resultText(scanOf([flaw({ location, trace: undefined })]), PLAIN_SCREEN, sources);
}

describe("the terminal's text", () => {
  it("frames a quote, with carets that allow for tabs and wide characters", async () => {
    const text = await framed("a.js", 'start();\n\tlog("名前", run(x));\nend();', "run(x)");
    const frame = [
      "    1 | start();",
      '  > 2 |     log("名前", run(x));',
      "      |                 ^^^^^^",
      "    3 | end();",
    ];
    assert.ok(text.includes(frame.join("\n")), text);
  });

  it("cuts long lines around a quote, and shows the quote alone when it lies far along its line", async () => {
    const filler = "x".repeat(5000);
    const early = await framed("a.js", `a(${filler});\nrun(x); b(${filler});`, "run(x)");
    assert.match(early, /1 \| a\(x{197}…\n {2}> 2 \| run\(x\); b\(x{189}…\n/);
    assert.match(await framed("a.js", `b(${filler}); run(x);`, "run(x)"), /> 1 \| run\(x\)\n/);
  });

  it("masks the lines around a quote, and shows none of a .env file", async () => {
    const secret = ["hunter", "2hunter2"].join("");
    const code = await framed("a.js", `const password = "${secret}";\nrun(x);`, "run(x)");
    assert.match(code, /1 \| const password = "\*+";/);
    assert.ok(!(await framed(".env", `DATABASE=${secret}\nDEBUG=true`, "DEBUG=true")).includes(secret));
  });

  it("shows the quote alone when the file on disk is another version", async () => {
    const text = await framed("a.js", "start();\nrun(x);", "run(x)", "other();\nmended(y);");
    assert.match(text, /> 2 \| run\(x\)/);
    assert.doesNotMatch(text, /other|mended/);
  });

  it("shows a flow from source to sink, and doubtful findings apart", () => {
    const text = resultText(scanOf([flaw(), flaw({ confidence: "low", title: "A guess" })]), PLAIN_SCREEN);
    assert.match(text, /from {2}src\/app\.js:3 {2}req\.query\.id\n +via .*\n +to +src\/db\.js:7 +db\.query\(sql\)/);
    assert.match(text, /SQL injection[^]*Low confidence, not counted:\n\nhigh {2}A guess[^]*Grade D/);
  });

  it("breaks a long title between words, and cuts a flow's steps to the window", () => {
    const long = flaw({ title: "several words ".repeat(10) });
    const trace = long.trace.map((step) => ({ ...step, quote: "x".repeat(100) }));
    const lines = resultText(scanOf([{ ...long, trace }]), screenOf(TERMINAL, {})).split("\n");
    assert.deepEqual(
      lines.filter((line) => stringWidth(line) > TERMINAL.columns),
      [],
    );
  });

  it("lines up a folder's scores as a table", () => {
    const text = resultText(scoresOf(["a.md", "longer.md"]), PLAIN_SCREEN);
    assert.match(text, /\n {2}D {2}a\.md {7}prompting {2}1 finding.*\n {2}D {2}longer\.md {2}prompting/);
  });

  it("lets no text from a file or a model control the terminal", () => {
    for (const result of HOSTILE_RESULTS) {
      assert.doesNotMatch(resultText(result, PLAIN_SCREEN), CONTROL_CHARACTER);
      assert.doesNotMatch(resultText(result, screenOf(TERMINAL, {})).replace(OUR_CONTROLS, ""), CONTROL_CHARACTER);
    }
  });

  it("gives a CI runner no command", () => {
    const text = resultText(scanOf([flaw({ explanation: "::error::x\nsee ##[group] std::move" })]), PLAIN_SCREEN);
    assert.match(text, / {2}: :error::x\n {2}see # #\[group\] std::move/);
  });

  it("has colour in a terminal, unless NO_COLOR is set, and in a pipe only when forced", () => {
    const hasColor = (stream, env) => resultText(scanOf([flaw()]), screenOf(stream, env)).includes("\x1b[");
    assert.deepEqual(
      [{}, { NO_COLOR: "" }, { NO_COLOR: "1" }, { TERM: "dumb" }].map((env) => hasColor(TERMINAL, env)),
      [true, true, false, false],
    );
    assert.deepEqual([hasColor({}, { CI: "true" }), hasColor({}, { FORCE_COLOR: "1" })], [false, true]);
  });
});

describe("the terminal's progress", () => {
  it("estimates the time left from the present step", () => {
    const timeLeft = new TimeLeft();
    const after = (done, total, seconds) => {
      timeLeft.observe({ message: "", done, total }, seconds * 1000);
      return timeLeft.label(seconds * 1000);
    };
    assert.deepEqual([after(0, 900, 0), after(900, 900, 1), after(0, 20, 1)], [undefined, undefined, undefined]);
    assert.deepEqual(
      [after(1, 20, 11), after(16, 20, 161), after(16, 20, 999)],
      ["3 min left", "40 s left", "30 s left"],
    );
  });

  it("announces each finding once, above a bar that fits the window", () => {
    const written = [];
    const progress = new ProgressBar({ ...TERMINAL, write: (text) => written.push(text) }, {});
    progress.onProgress({ message: `Reading \x1b[2J${"名".repeat(80)}`, done: 1, total: 4 });
    progress.onPartialReport(reportOf([flaw(), flaw({ confidence: "low", rule: "guess", title: "A guess" })]));
    for (let frame = 0; frame < 20; frame++) progress.draw();
    progress.onPartialReport(reportOf([flaw(), hostileFlaw()]));
    progress.draw();
    progress.close();
    const shown = stripVTControlCharacters(written.join(""));
    assert.equal(shown.match(/SQL injection {2}src\/db\.js:7/g).length, 1);
    assert.doesNotMatch(shown, /A guess/);
    assert.doesNotMatch(written.join("").replace(OUR_CONTROLS, ""), CONTROL_CHARACTER);
    const bar = written.map(stripVTControlCharacters).find((text) => text.includes("████░"));
    assert.ok(bar.includes("1/4") && stringWidth(bar) < TERMINAL.columns);
  });
});
