import { checkFixes } from "../../support/mechanicalFix";

const LEAVES = /stored, compared, sent or used as a key/;
const PASSWORD = /slow hash/;

describe("a stronger hash", () => {
  describe("in JavaScript", () => {
    const [weak, strong] = ["«crypto.createHash('md5')»", "crypto.createHash('sha256')"];
    const dedupe = (hash) =>
      `const seen = new Set();\nfunction isNew(data) { const key = ${hash}.update(data).digest("hex"); if (seen.has(key)) return false; seen.add(key); return true }`;
    checkFixes(328, "a.js", 'import crypto from "node:crypto";', {
      "for a key of the file's own collection": [dedupe(weak), dedupe(strong)],
      "not if that collection is handed on": [`${dedupe(weak)}\nsave([...seen]);`, LEAVES],
      "not if that collection is loaded": [dedupe(weak).replace("Set()", "Set(load())"), LEAVES],
      "not for an AES-128 key": [
        `const key = ${weak}.update(a).digest();\ncrypto.createCipheriv("aes-128-cbc", key, iv);`,
        LEAVES,
      ],
      "not for a protocol's header": [`res.setHeader("Content-MD5", ${weak}.update(body).digest("base64"));`, LEAVES],
      "not for an address": [`const url = \`/avatar/\${${weak}.update(mail).digest("hex")}\`;\nfetch(url);`, LEAVES],
      "not if it is compared": [`if (${weak}.update(a).digest("hex") === row.hash) enter();`, LEAVES],
      "not if it is returned": [`const sum = (a) => ${weak}.update(a).digest("hex");`, LEAVES],
      "not if it is exported": [`export const sum = ${weak}.update(a).digest("hex");`, LEAVES],
      "not for a password": [
        `const hash = ${weak};\nhash.update(req.body.password);\nconsole.log(hash.digest("hex"));`,
        PASSWORD,
      ],
      "not for another library": ["console.log(«other.createHash('md5')»);", /not a call of crypto/],
    });
  });

  describe("in Python", () => {
    checkFixes(328, "a.py", "import hashlib", {
      "for a digest that is printed": [
        'digest = «hashlib.sha1(data)».hexdigest()\nprint(f"{digest}")',
        'digest = hashlib.sha256(data).hexdigest()\nprint(f"{digest}")',
      ],
      "for a key of the file's own dict": [
        'cache = {}\ndef f(a):\n  k = «hashlib.new("MD5", a)».digest()\n  if k not in cache:\n    cache[k] = g(a)\n  return cache[k]',
        'cache = {}\ndef f(a):\n  k = hashlib.new("sha256", a).digest()\n  if k not in cache:\n    cache[k] = g(a)\n  return cache[k]',
      ],
      "not for a setting": ["KEY = «hashlib.md5(data)».digest()", LEAVES],
      "not for an attribute": ["user.token = «hashlib.md5(data)».hexdigest()", LEAVES],
      "not for a password by another name": ["a = form.password.encode()\nh = «hashlib.md5()»\nh.update(a)", PASSWORD],
      "not if it was imported by name": ["from hashlib import md5\n«md5(data)»", /not a call of crypto/],
    });
  });
});
