import assert from "node:assert/strict";
import { ALL_FRAMEWORKS, FRAMEWORKS } from "../../../src/rules/frameworks";
import { Document } from "../../../src/core/document";
import { maskText } from "../../../src/core/secrets";
import { MaskedView } from "../../../src/workspace/maskedView";
import { workspaceWith } from "../../support/files";
import { never } from "../../support/model";
import { KEY_USES, withKey } from "../../support/plantedKeys";
import { detect } from "../flow/check";

/** One file, of which the view is told, among others that it must find itself. */
async function viewOf(files, path) {
  const view = new MaskedView({ workspace: await workspaceWith(files), signal: never });
  const document = new Document(path, files[path]);
  view.include([document]);
  return (await view.of(document)).text;
}

describe("the masked view", () => {
  for (const [title, use] of Object.entries(KEY_USES)) {
    it(`hides a key, and nothing else, in ${title}`, async () => {
      const [files, expected] = [withKey(use, "plum"), withKey(use, "****")];
      for (const path of Object.keys(files)) assert.equal(await viewOf(files, path), expected[path]);
    });
  }

  it("leaves alone the names of settings, namesakes, and calls of other libraries", async () => {
    const files = {
      "a.js": `const jwt = require("jsonwebtoken");
jwt.sign({}, config.get("signing.value") ?? process.env[ "SIGNING" ]);
jwt.sign({}, fs.readFileSync("private.pem", "utf8"));
exports.f = (user) => jwt.sign({}, user.label);
exports.g = () => jwt.sign({}, "test");
petition.sign(name, "yours truly");`,
      "b.js": 'const menu = { label: "Open the file" };\nif (mode === "test") run();',
    };
    assert.equal(await viewOf(files, "a.js"), files["a.js"].replace('"test"', '"****"'));
    assert.equal(await viewOf(files, "b.js"), files["b.js"]);
  });

  it("hides a random key wherever it is repeated", async () => {
    const files = { "a.js": 'jwt.sign({}, "kw7Qz2Bd9x");', "b.js": "// It was kw7Qz2Bd9x." };
    assert.equal(await viewOf(files, "b.js"), "// It was **********.");
  });

  it("knows every key in the rules' own examples without analysis", async () => {
    const extensions = { javascript: "js", python: "py", csharp: "cs", ruby: "rb" };
    let amount = 0;
    for (const { examples = [], ...framework } of ALL_FRAMEWORKS) {
      const [language] =
        Object.entries(FRAMEWORKS).find(([, all]) => all.some(({ name }) => name === framework.name)) ?? [];
      for (const { setup = "", vulnerable, file } of examples.filter(({ rule }) => rule === "hardcoded-secret")) {
        const [path, text] = [file ?? `a.${extensions[language] ?? language}`, `${setup}\n${vulnerable}`];
        for (const { secret } of (await detect(path, text)).filter(({ secret }) => secret)) {
          assert.ok(!(await maskText(text, path)).includes(secret), text);
          amount++;
        }
      }
    }
    assert.ok(amount >= 4, `${amount} examples`);
  });
});
