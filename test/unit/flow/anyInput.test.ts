import assert from "node:assert/strict";
import { extname } from "node:path";
import fc from "fast-check";
import { allExamples } from "../../../scripts/generateRuleDocs";
import { dialectOf, FRONT_ENDS, LANGUAGES } from "../../../src/languages";
import { parseUnfinished } from "../../../src/host/workers/parser";
import { analyzeTree } from "./check";

const RUNS = Number(process.env.ASSAY_PROPERTY_RUNS ?? 60);

/** The rules' examples with words dropped, repeated and swapped for others, which mostly still parse in part. */
function damagedCode(samples: string[]) {
  const wordsOf = (text: string) => text.match(/\w+|\s+|[^]/g) ?? [];
  const word = fc.oneof(
    fc.constantFrom(...new Set(samples.flatMap(wordsOf))),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const edit = fc.tuple(fc.nat(), fc.nat(6), fc.array(word, { maxLength: 4 }));
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 5 }))
    .map(([sample, edits]) => {
      const words: string[] = wordsOf(sample);
      for (const [place, dropped, added] of edits) words.splice(place % (words.length + 1), dropped, ...added);
      return words.join("");
    });
}

describe("any input", () => {
  for (const language of LANGUAGES) {
    it(`is lowered and analysed as ${language}, with no crash and no hang`, async () => {
      const frontEnd = FRONT_ENDS[language];
      const samples = allExamples()
        .filter(({ file }) => dialectOf({ extension: extname(file), text: "" })?.language === language)
        .map(({ setup = "", vulnerable }) => `${setup}\n${vulnerable}`);
      const text = fc.oneof(
        { arbitrary: damagedCode(samples), weight: 9 },
        { arbitrary: fc.string({ unit: "binary" }), weight: 1 },
      );
      const property = fc.asyncProperty(
        fc.constantFrom(...Object.entries(frontEnd.grammars)),
        text,
        async ([extension, grammar], text) => {
          const path = `app${extension}`;
          const code = /vue|svelte/.test(extension) ? `<script>${text}</script>` : text;
          const { root } = await parseUnfinished(grammar, frontEnd.codeOf?.(code, path) ?? code);
          const { abandoned } = analyzeTree(path, language, root);
          assert.deepEqual(abandoned, []);
        },
      );
      await fc.assert(property, { seed: 11, numRuns: RUNS });
    });
  }
});
