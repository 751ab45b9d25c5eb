import assert from "node:assert/strict";
import { extname } from "node:path";
import fc from "fast-check";
import { Document } from "../../../src/core/document";
import { placeCommentJob } from "../../../src/host/commentJob";
import { silences, suppressionsIn } from "../../../src/findings/suppressions";
import { JUDGES } from "./suppressionJudges";
import { SAMPLES } from "./suppressionSamples";

const PIECES = ["*/", "-->", "--", "?>", "%>", "#}", "}}", "</script>", "\\", "\\u000a", "\n", "\u2028", "`", '"', "'"];
const reason = fc.array(fc.constantFrom(...PIECES, "{{", "<?", "$(", "@jsx h", "word", " "), {
  minLength: 1,
  maxLength: 5,
});

describe("a suppression comment on every line", () => {
  for (const [path, sample] of Object.entries(SAMPLES)) {
    it(`leaves ${path} the same program and silences that line, or is refused`, async function () {
      const lines = sample.split("\n");
      const reasons = fc.sample(reason, { seed: 1, numRuns: lines.length });
      const versions = { "\n": [], "\r\n": [] };
      const refused = [];
      for (const [index, code] of lines.entries()) {
        const lineEnd = index % 3 === 2 ? "\r\n" : "\n";
        const request = {
          path,
          text: lines.join(lineEnd),
          line: index + 1,
          rule: "xss",
          reason: reasons[index].join(""),
        };
        const placement: any = await placeCommentJob(request);
        if (placement.refusal) {
          if (code.includes("TAKES")) refused.push(`${index + 1}: ${code}`);
          continue;
        }
        const text = lines.toSpliced(placement.line - 1, 0, placement.comment).join(lineEnd);
        const document = new Document(path, text);
        const isSilenced = (line) => {
          const location = { path, line, endLine: line, quote: "" };
          return suppressionsIn(document).some((comment) => silences(comment, { rule: "xss", location }));
        };
        assert.ok(isSilenced(index + 2), text);
        assert.ok(!isSilenced(lines.length + 1) || index >= lines.length - 2, text);
        versions[lineEnd].push(text);
      }
      assert.deepEqual(refused, []);

      const judge = JUDGES[extname(path)];
      if (judge.isMissing) this.skip();
      const pairs = Object.entries(versions).flatMap(([lineEnd, texts]) =>
        texts.map((text) => [lines.join(lineEnd), text]),
      );
      const texts = [...new Set(pairs.flat())];
      const meanings = judge.meanings(texts);
      assert.equal(meanings.length, texts.length);
      const meaningOf = (text) => meanings[texts.indexOf(text)];
      for (const [before, after] of pairs) assert.equal(meaningOf(after), meaningOf(before), after);
    });
  }
});
