import assert from "node:assert/strict";
import fc from "fast-check";
import { findSecrets, maskText } from "../../../src/core/secrets";
import { plantedIn, plantedSecret, SECRET_FORMS } from "../../support/plantedSecrets";

const seed = 20_261_229;

describe("planted secrets", () => {
  for (const form of SECRET_FORMS) {
    it(`masks exactly the secret in ${form[0]}: ${JSON.stringify(form[1])}`, () =>
      fc.assert(
        fc.asyncProperty(plantedIn(form), async ({ path, text, secret }) => {
          const expected = text.replace(secret, secret.replace(/[^\r\n]/g, "*"));
          assert.equal(await maskText(text, path), expected);
        }),
        { seed, numRuns: 25 },
      ));
  }

  it("gives spans that are in order, apart and inside the text, wherever the text is cut and joined", () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(plantedSecret, fc.nat(120)), { minLength: 1 }), async (pieces) => {
        const text = pieces.map(([planted, length]) => planted.text.slice(0, length)).join("");
        let reached = 0;
        for (const { start, end } of await findSecrets(text, pieces[0][0].path)) {
          assert.ok(reached <= start && start < end && end <= text.length);
          reached = end;
        }
      }),
      { seed, numRuns: 500 },
    ));
});
