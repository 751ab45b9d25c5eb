import assert from "node:assert/strict";
import { isSecretsFile, maskText } from "../../../src/core/secrets";

const random = "Zq8xT2mW9pLk4RvB7nYc3HdJ6sFa1GeU5oKi";

describe("masking secrets", () => {
  const secrets = [
    ["a.js", `gh("ghp_${random}") // secretlint-disable-line`],
    ["a.js", `stripe("sk_${"live"}_${random}")`],
    ["a.js", `gitlab("glpat-${random}")`],
    ["a.py", `DB_PASSWORD = "${random}"`],
    ["a.ts", `const apiKey: string = '${random}';`],
    ["a.json", `{ "client_secret": "${random}" }`],
    ["a.yml", `db:\n  password: ${random}\n`],
    ["a.js", `connect("postgres://app:${random}@db.internal/app")`],
    ["a.sh", `deploy --db-password ${random} --force`],
    ["a.sh", `curl -sS -u admin:${random} https://ci.internal`],
    ["a.js", `fetch(url, { headers: { Authorization: "Bearer ${random}" } })`],
    ["a.js", `const key = process.env.JWT_SECRET || "${random}";`],
    ["a.py", `key = os.environ.get("SECRET_KEY", "${random}")`],
    ["a.txt", `-----BEGIN RSA ${"PRIVATE"} KEY-----\n${random}\n${random}\n-----END RSA PRIVATE KEY-----`],
  ];
  for (const [path, text] of secrets) {
    it(`hides ${text.slice(0, 18).trim()}… and keeps every position`, async () => {
      const masked = await maskText(text, path);
      assert.ok(!masked.includes(random));
      const lineLengths = (lines) => lines.split("\n").map((line) => line.length);
      assert.deepEqual(lineLengths(masked), lineLengths(text));
    });
  }

  it("hides a service's token that happens to hold no digit", async () => {
    const letters = random.replace(/\d/g, "x");
    assert.ok(!(await maskText(`gh("ghp_${letters}")`, "a.js")).includes(letters));
  });

  it("leaves code that only handles secrets alone", async () => {
    const code = 'const password = req.body.password;\nconst token = `${prefix}-x`;\nif (secret === "") stop();';
    assert.equal(await maskText(code, "a.js"), code);
  });

  it("leaves prose, variables and user ids on a command line alone", async () => {
    const text = 'Basic authentication, or Bearer tokens.\nlogin --password "$PASS"\ndocker run -u 1000:1000 app';
    assert.equal(await maskText(text, "a.sh"), text);
  });

  it("knows key and environment files by their exact names", () => {
    assert.ok([".env", "a/.env.local", "prod.env", "id_rsa", "tls/server.KEY"].every(isSecretsFile));
    assert.ok(!["env.js", "keys.py", "src/.environment/a.js", "monkey.ts"].some(isSecretsFile));
  });
});
