import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { withAcceptedFingerprints } from "../../../src/findings/maskedOtherwise";

const masked = (marked) => marked.replace(/«(.*?)»/gs, (_, secret) => secret.replace(/./g, "*")).replace(/[⟦⟧]/g, "");

/** `⟦…⟧` is the finding's quote, and `«…»` is masked in it. Gives how many of `copies` findings the entry accepts. */
function accepted(rule, code, marked, copies = 1) {
  const plain = marked.replace(/[«»]/g, "");
  const document = new Document("a.js", plain.replace(/[⟦⟧]/g, ""));
  const location = document.withText(masked(marked)).locate(plain.indexOf("⟦"), plain.indexOf("⟧") - 1);
  const found = Array.from({ length: copies }, () => ({ rule, path: "a.js", fingerprint: "now", location }));
  const entries = [{ rule, path: "a.js", fingerprint: "then", code: masked(code) }];
  return withAcceptedFingerprints(found, entries, () => document).filter(({ fingerprint }) => fingerprint === "then")
    .length;
}

describe("a baseline entry that was masked otherwise", () => {
  const [SECRET, COMMAND] = ["hardcoded-secret", "command-injection"];
  const cases = {
    "accepts code of which more is masked now": [1, COMMAND, 'exec("db -pabcd " + x)', '⟦exec(\n"db -p«abcd» " + x)⟧'],
    "accepts code of which less is masked now": [1, COMMAND, 'exec("«abcd»" + x)', '⟦exec("abcd" + x)⟧'],
    "accepts the password of an address": [
      1,
      SECRET,
      'url = "«db://me:abcd@host/a»',
      '⟦url = "db://me:«abcd»⟧@host/a"',
    ],
    "accepts a long key": [1, SECRET, "KEY «abcd» «ef»…", "⟦«KEY\nabcd\nefgh\nEND»⟧"],
    "serves one finding only": [1, COMMAND, 'exec("«abcd»" + x)', '⟦exec("abcd" + x)⟧', 2],
    "does not accept other code": [0, COMMAND, 'exec("«abcd»" + x)', '⟦exec("«abcd»" + y)⟧'],
    "does not accept more code": [0, COMMAND, 'run = "«abcd»" + x', '⟦run = "«abcd»" + x + y⟧'],
    "does not accept what changed under a new mask": [0, COMMAND, 'exec("abcd" + x)', '⟦exec("«wxyz»" + x)⟧'],
    "does not accept the secret beside its own": [0, SECRET, 'a = "«abcd»', 'a = "abcd"\n⟦b = "«wxyz»⟧"'],
  };
  for (const [title, [expected, ...given]] of Object.entries(cases)) {
    it(title, () => assert.equal(accepted(...given), expected));
  }

  it("goes to the finding that it fits best", () => {
    const document = new Document("a.ini", "pass=ab,db=10\npass=ab,db");
    const shared = { rule: SECRET, path: "a.ini" };
    const locationAt = (start) => ({ ...document.locate(start, start + 7), quote: "pass=**" });
    const found = [0, 14].map((start) => ({ ...shared, fingerprint: "now", location: locationAt(start) }));
    const entries = ["pass=*****", "pass=********"].map((code) => ({ ...shared, fingerprint: code, code }));
    const fingerprints = withAcceptedFingerprints(found, entries, () => document).map((each) => each.fingerprint);
    assert.deepEqual(fingerprints, ["pass=********", "pass=*****"]);
  });
});
