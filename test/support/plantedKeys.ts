// Projects with a key that has no telling name or form: only its use gives it away. `§` is the key.
const JWT = 'const jwt = require("jsonwebtoken");';
const java = (name, members) => `import javax.crypto.spec.SecretKeySpec;\nclass ${name} {\n  ${members}\n}`;

export const KEY_USES: Record<string, Record<string, string>> = {
  "an argument": { "a.js": `${JWT}\nexports.f = (user) => jwt.sign({ id: user.id, note: "a, b)" }, "§", {});` },
  "a dead branch": { "a.js": `${JWT}\nif (false) jwt.sign({}, "§");` },
  "code after a return": { "a.py": 'import jwt\ndef f():\n    return 1\n    jwt.encode({}, key="§")' },
  "a test": { "a.test.js": `${JWT}\nit("signs", () => jwt.verify(token, '§'));` },
  "code that does not parse": { "a.js": `${JWT}\n}}) class {{ jwt.sign({}, "§")` },
  "a renamed library": { "a.ts": 'import j from "jsonwebtoken";\nj.sign(\n  {}, // it\'s empty\n  `§`,\n);' },
  "a fallback": { "a.js": 'require("crypto").createHmac("sha256", process.env.PEPPER || Buffer.from("§", "hex"));' },
  "a chain of constants": {
    "a.ts": `${JWT}\nconst first: string = "§";\nconst second = first;\njwt.sign({}, second);`,
  },
  "a helper's parameter": {
    "issue.js": `${JWT}\nexports.issue = function (user, salt) { return jwt.sign(user, salt); };`,
    "a.js": 'const { issue } = require("./issue");\nissue({}, "§");',
  },
  "a constructor's parameter": {
    "a.py":
      'import hmac\nclass Seal:\n    def __init__(self, wax):\n        self.wax = wax\n    def of(self, text):\n        return hmac.new(self.wax.encode("utf-8"), text)\nSeal("§")',
  },
  "a member of another module": {
    "values.js": 'module.exports = { spice: { pepper: "§" } };',
    "a.js": `${JWT}\nconst values = require("./values");\njwt.sign({}, values.spice.pepper);`,
  },
  "a constant that is passed on": {
    "lib/values.ts": 'export const PEPPER = "§";',
    "lib/index.ts": 'export * from "./values";',
    "a.ts": 'import { sign } from "jsonwebtoken";\nimport {\n  PEPPER as spice,\n} from "./lib";\nsign({}, spice);',
  },
  "a default export": {
    "values.js": 'export default "§";',
    "a.js": 'import jwt from "jsonwebtoken";\nimport spice from "./values.js";\njwt.sign({}, spice);',
  },
  "a Python module": {
    "values.py": 'pepper = b"§"',
    "a.py": "from cryptography.fernet import Fernet\nfrom values import pepper\nFernet(pepper)",
  },
  "a Java constant": {
    "Values.java": 'class Values {\n  static final String PEPPER = "§";\n}',
    "A.java": java("A", 'Object f() { return new SecretKeySpec(Values.PEPPER.getBytes("UTF-8"), "AES"); }'),
  },
  "a Go package": {
    "values.go": 'package a\nvar pepper = []byte("§")',
    "a.go": 'package a\nimport ("crypto/hmac"; "crypto/sha256")\nfunc f() { hmac.New(sha256.New, pepper) }',
  },
  "a C# field": {
    "A.cs":
      'class A {\n  const string Pepper = "§";\n  object F() => new SymmetricSecurityKey(Encoding.UTF8.GetBytes(Pepper));\n}',
  },
  "a PHP constant": {
    "values.php": "<?php\ndefine('PEPPER', '§');",
    "a.php": "<?php\nrequire 'values.php';\necho hash_hmac('sha256', $text, PEPPER);",
  },
  "a PHP login": { "a.php": "<?php\n$word = '§';\n$link = new mysqli('db', 'shop', $word);" },
  "a Ruby call with no brackets": { "a.rb": 'def f(claims)\n  JWT.encode claims, "§", "HS256"\nend' },
};

export function withKey(files: Record<string, string>, key: string, folder = ""): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [folder + path, `${text.replace("§", key)}\n`]),
  );
}
