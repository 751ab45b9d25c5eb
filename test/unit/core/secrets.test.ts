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

  const hidden = [
    ["a.go", 'url.UserPassword(user, "«tangerine»")'],
    ["a.py", 'password, api_key = "«tangerine»", "«clementine»"'],
    ["a.py", 'connect(\n  host, password="«tangerine»", user="depot")'],
    ["a.js", 'let user, password = "«tangerine»", host = "depot";'],
    ["a.yml", "password: «пароль-от-базы»"],
    ["a.py", 'password = "«Pa$$word»"'],
    ["a.py", 'password = "«!@#$%^&*»"'],
    ["a.js", "const secret = `«${stage}-tangerine»`;"],
    ["a.yml", "db: { user: depot, password: «tangerine» }"],
    ["a.sh", 'curl -H "X-Api-Key: «tangerine»" https://depot.io'],
    ["a.js", "// password: «tangerine42»"],
    ["a.sh", "DB_PASSWORD=«tangerine.peel» ./migrate"],
    ["a.sql", "CREATE USER depot IDENTIFIED BY '«+tangerine»';"],
    ["a.js", 'connect("postgres://depot:«tangerine»@localhost:5432/orders")'],
    [".env.example", "API_KEY=«your key here»"],
    ["text", "Log in with\npassword: «tangerine»"],
    ["a.yml", "kind: ConfigMap\ndata:\n  mode: live\n---\nkind: Secret\ndata:\n  dsn: «dGFuZw==»\ntype: Opaque"],
    ["a.yml", `link: «${btoa("Server=db.depot.io;Password=tangerine;")}»`],
  ];
  for (const [path, marked] of hidden) {
    it(`hides what is marked in ${path}: ${JSON.stringify(marked)}`, async () => {
      const expected = marked.replace(/«(.*?)»/g, (_, secret) => "*".repeat(secret.length));
      assert.equal(await maskText(marked.replace(/[«»]/g, ""), path), expected);
    });
  }

  const readable = [
    ["a.py", 'find(\n  token, kind="invitation",\n  password, user="depot")'],
    ["a.js", 'btoa(`${user}:${password}`); btoa("User:1234"); btoa("https://depot.io"); Buffer.from("event:ping");'],
    ["a.php", `curl_setopt($c, CURLOPT_USERPWD, "$user:$pass"); base64_encode('depot:' . $pass);`],
    ["a.rb", "ENV.fetch('API_KEY') { raise 'Not set' }\nENV.fetch('HOST') { 'depot.io' }"],
    ["a.java", 'settings.load(in, "UTF-8"); digits("0123456789".toCharArray());'],
    ["a.py", 'password, user = given, "depot"\nkey, value = "colour", "orange"'],
    ["a.js", `query("SELECT 1 WHERE password = '" + req.body.password + "' AND token = '" + token + "'");`],
    ["a.js", "query(`SELECT 1 WHERE password = '${req.body.password}'`);"],
    ["a.php", `query("WHERE password='$pass' OR password='{$_POST['pw']}' OR password=md5('$pass')");`],
    ["a.py", `run("password='" + form['password'] + "'", f"password='{given}' or password=%s or password=:given")`],
    ["a.py", "connect(password=password, token=self.token, api_key=key1)"],
    ["a.py", 'def reset(password):\n    """Stores it."""\n    return password.encode("utf-8")'],
    ["a.java", 'log("token: " + token + " secret=" + secret);'],
    ["a.js", 'pick(user, "password", "email"); const field = isNew ? "password" : "recovery";'],
    ["a.js", 'if (lastToken === "function") fetch(`/login?token=${token}`);'],
    ["a.go", 'type Login struct {\n\tPassword string `json:"password"`\n}'],
    ["a.cs", '/// <param name="token">The token.</param>'],
    ["a.vue", '<Login :password="form.password" /><label for="password">Password</label>'],
    ["a.sh", 'read -p "Password: " given\nTOKEN=$(cat file)\nTOKEN=`cat file`\nmysql -p orders\nmysql -p"$PW" orders'],
    ["a.sh", "docker run --name mongo -p 27017:27017 mongo"],
    ["a.yml", "token: ${{ secrets.TOKEN }}\npassword: <%= ENV['DB'] %>\nsecret:\n  name: orders\npassword: !Ref Login"],
    ["a.js", 'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parse(pem, options.format, options.mode);'],
    ["text", "password = request.form.get('password')\nself.password = password\npassword: string"],
  ];
  for (const [path, text] of readable) {
    it(`leaves alone in ${path}: ${JSON.stringify(text)}`, async () => assert.equal(await maskText(text, path), text));
  }

  it("finds the secret at the end of a very long and hostile line", async () => {
    for (const piece of [
      "key=",
      "password=a.",
      "eyJ-",
      "://a:",
      "mysql ",
      "<key>",
      "${token:",
      " ",
      ";a,pw=",
      "load(a + ",
      "btoa('a:",
    ]) {
      const text = `${piece.repeat(20_000)}; password = "${random}"`;
      assert.ok(!(await maskText(text, "a.js")).includes(random), piece);
    }
  });

  it("knows key and environment files by their exact names", () => {
    assert.ok([".env", "a/.env.local", "prod.env", "id_rsa", "tls/server.KEY"].every(isSecretsFile));
    assert.ok(!["env.js", "keys.py", "src/.environment/a.js", "monkey.ts"].some(isSecretsFile));
  });
});
