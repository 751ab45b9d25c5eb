import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { PROTECTIONS } from "../../../src/rules/vocabulary";
import { detect } from "./check";
import { scanFiles } from "./project";

const MARK = /(?:\/\/|#|<!--) ([!~]) ?(\w+)?(?: -->)?$/;

/** A line that ends in `!` has a finding that counts, one that ends in `~ CAVEAT` has one that does not, and no other has any. */
function weighs(path, cases) {
  for (const [title, text] of Object.entries(cases)) {
    it(title, async () => {
      const found = await detect(path, text);
      const lines = text.split("\n");
      const actual = lines.map((line, index) => {
        const here = found.filter((each) => each.line === index + 1);
        const caveat = MARK.exec(line)?.[2];
        if (here.some(({ confidence }) => confidence !== "low")) return "!";
        return here.length === 0 ? "" : here.some(({ caveats }) => caveats.includes(caveat)) ? "~" : "another caveat";
      });
      const described = (marks) => lines.map((line, index) => `${marks[index]} ${line.trim()}`);
      assert.deepEqual(described(actual), described(lines.map((line) => MARK.exec(line)?.[1] ?? "")));
    });
  }
}

const express = `const fs = require("fs"), { exec } = require("child_process"), lib = require("some-library");
const app = require("express")(), config = require("some-config");`;
const flask = `import os, requests, ssl, hashlib, store\nfrom flask import Flask, request, redirect\napp = Flask(__name__)`;

describe("a check that may be enough", () => {
  it("has a bit of its own", () => assert.ok(PROTECTIONS.length <= 32));

  weighs("app.js", {
    "is an unknown validator that refuses a path, but excuses no command": `${express}
      app.get("/", (req) => {
        const { name } = req.query;
        if (!lib.isAllowedName(name)) return;
        fs.readFileSync("files/" + name); // ~ checked
        exec("cat " + name); // !
      });`,
    "is no test of the form alone, and none whose answer changes nothing": `${express}
      app.get("/", (req) => {
        if (!lib.isValidLength(req.query.a, 80) || !lib.isURL(req.query.b)) return;
        fs.readFileSync("files/" + req.query.a); // !
        fetch(req.query.b); // !
        if (!lib.isAllowedName(req.query.c)) console.log("odd");
        fs.readFileSync("files/" + req.query.c); // !
      });`,
    "is a guard that a setting turns off": `${express}
      app.get("/", (req) => {
        if (config.isStrict && !["a.example"].includes(new URL(req.query.a).hostname)) return;
        fetch(req.query.a); // ~ checked
        if (config.isStrict) { if (req.query.b.includes("..")) return; }
        fs.readFileSync("files/" + req.query.b); // ~ checked
        if (req.query.strict) { if (req.query.c.includes("..")) return; }
        fs.readFileSync("files/" + req.query.c); // !
      });`,
    "is a look-up that must find the value, and not one that must miss it": `${express}
      app.get("/", async (req) => {
        if (!(await lib.findByName(req.query.a)) || (await lib.findByName(req.query.b))) return;
        fs.readFileSync("files/" + req.query.a); // ~ checked
        fs.mkdirSync("files/" + req.query.b); // !
      });`,
    "is a test of the numbers in a host": `${express}
      app.get("/", (req) => {
        const [first] = new URL(req.query.a).hostname.split(".");
        if ([10, 192].includes(Number(first))) return;
        fetch(req.query.a); // ~ checked
      });`,
    "is a list against which each key is held": `${express}
      app.post("/a", (req) => {
        for (const key of Object.keys(req.body)) if (!["name"].includes(key)) delete req.body[key];
        lib.users.create(req.body); // ~ checked
      });
      app.post("/b", (req) => lib.users.create(req.body)); // !`,
  });
});

describe("a guard", () => {
  weighs("app.py", {
    "counts inside any() and all(), for the items that it speaks of": `${flask}
@app.get("/")
def show():
    names, other = request.args.getlist("a"), request.args.getlist("b")
    if any(".." in name for name in names) or not any(name.isalnum() for name in other):
        return ""
    for name in names:
        open("files/" + name)
    for name in other:
        open("files/" + name)  # !`,
    "can be the folder that a path lies in": `${flask}
@app.get("/")
def show():
    target = store.HOME / request.args["name"]
    if target.absolute().parent == store.HOME:
        target.read_text()
    target.read_text()  # !`,
  });

  weighs("page.js", {
    "can be the origin of a message": `
      addEventListener("message", (event) => { if (event.origin === "https://shop.example") eval(event.data); });
      addEventListener("message", (event) => { if (event.origin) eval(event.data); }); // !`,
  });
});

describe("a way that is not exact", () => {
  weighs("app/orders/route.ts", {
    "is none, through a branch for another method": `import { exec } from "child_process";
      export async function GET(request: Request) {
        const name = new URL(request.url).searchParams.get("name");
        if (request.method === "POST") exec("rm " + name);
        else exec("ls " + name); // !
      }`,
  });

  weighs("app.js", {
    "goes through a library that makes something else of the data": `${express}
      app.get("/", (req) => {
        fs.readFileSync("files/" + lib.trimSpaces(req.query.name)); // !
        fs.readFileSync("files/" + lib.thumbnailFor(req.query.name)); // ~ remadeByLibrary
        exec("cat " + lib.tidy(req.query.name)); // !
        exec("cat " + lib.tidy(req.query.name).id); // ~ remadeByLibrary
      });`,
    "hands a value through several calls to what is only named as a secret": `${express}
      const launch = (job, id) => { job.sessionId = id; }, start = (job, id) => launch(job, id);
      const renew = (user) => { user.resetToken = Math.random(); }; // !
      const reset = (user) => renew(user);
      app.get("/", () => { reset(lib.user); start(lib.job, Math.random()); }); // ~ farFromName`,
    "goes through a copy of the keys that a pattern selects": `${express}
      app.get("/", (req) => {
        const [some, all] = [{}, {}];
        for (const key of Object.keys(req.query)) { if (/^tag/.test(key)) some[key] = req.query[key]; }
        for (const key of Object.keys(req.query)) { if (key !== "id") all[key] = req.query[key]; }
        exec("sort " + some.order); // ~ blurredFields
        exec("sort " + all.order); // !
      });`,
    "is none, to a field that a schema strips": `${express}
      const schema = require("zod").z.object({ name: require("zod").z.string() });
      app.post("/", (req) => {
        const body = schema.parse(req.body);
        exec("sort " + body.order);
        exec("sort " + body.name); // !
      });`,
  });
});

describe("data that cannot do the harm", () => {
  weighs("app.py", {
    "is one segment of a route": `${flask}
@app.get("/a/<name>/<path:rest>")
def show(name, rest):
    open("files/" + name)  # ~ oneSegment
    open("files/" + rest)  # !`,
    "chooses a folder, with none to get out of": `${flask}
@app.get("/")
def browse():
    os.listdir(request.args["a"])  # ~ intended
    open(os.path.join(request.args["b"], "index.json"))  # ~ intended
    os.listdir("themes/" + request.args["c"])  # !
    open(request.args["d"])  # !`,
  });

  weighs("app.js", {
    "is what an attacker cannot put into a victim's request": `${express}
      app.get("/", (req, res) => res.send("<p>" + req.headers["x-forwarded-host"])); // ~ notInVictimsRequest
      app.put("/", (req, res) => res.send("<p>" + req.body.name)); // ~ notInVictimsRequest
      app.post("/", (req, res) => res.send("<p>" + req.body.name)); // !`,
    "is a number that the page's server sends": `
      fetch("/a").then((reply) => reply.json()).then((row) => { list.innerHTML = row.count; }); // ~ noTypedText
      fetch("/b").then((reply) => reply.json()).then((row) => { list.innerHTML = row.comment; }); // !`,
  });
});

describe("an unsafe setting", () => {
  weighs("app.py", {
    "does not count if it takes an option, or is for the same machine": `${flask}
def load(url, context, options):
    if options.skip_verification:
        context.verify_mode = ssl.CERT_NONE  # ~ optedInto
    if options.uses_tls:
        context.verify_mode = ssl.CERT_NONE  # !
def ping():
    requests.get("https://localhost/up", verify=False)  # ~ ownMachine`,
    "counts for a hash only where it protects something": `${flask}
@app.get("/")
def show():
    hashlib.md5(request.args["title"])  # ~ noSecurityUse
def sign_link(link):
    hashlib.md5(link)  # !`,
  });

  weighs("page.vue", {
    "counts for raw output only if it prints what users type": `<template>
      <p v-html="post.content" /> <!-- ! -->
      <p v-html="$t('welcome.title')" /> <!-- ~ noTypedText -->
      <p v-html="icon" /> <!-- ~ noTypedText -->
    </template>`,
  });
  weighs("subject.html", { "does not count in plain text": "{{ title|safe }} is down # ~ notHtml" });

  weighs("settings.py", {
    "does not count as a secret in a function that says it is made up": `
def check_fake_login():
    password = "abc123cba321"  # ~ sampleSecret`,
    "does not count as a secret if it is a database's usual default": `
POSTGRES_USER = "depot"
POSTGRES_PASSWORD = "depot"  # ~ throwawaySecret
ADMIN_USER = "keeper"
ADMIN_PASSWORD = "keeper"  # !`,
  });
});

describe("the project around a finding", () => {
  async function countedIn(code, others = {}) {
    const all = { ...code, ...others };
    const surroundings = {
      list: async () => Object.keys(all).sort(),
      readAll: async (paths) => paths.map((path) => new Document(path, all[path] ?? "")),
    };
    return (await scanFiles(code, { surroundings })).found;
  }

  it("excuses a request whose client has a transport, only if something refuses inner addresses", async () => {
    const api = `${flask}\nimport httpx\n@app.get("/")\ndef show():\n    httpx.Client(transport=store.Own()).get(request.args["a"])`;
    const store = "class Own:\n    def handle_request(self, ip):\n        assert not ip.is_private";
    assert.deepEqual(await countedIn({ "api.py": api, "store.py": store }), []);
    assert.deepEqual(await countedIn({ "api.py": api, "store.py": "class Own: pass" }), ["api.py:7 ssrf"]);
  });

  it("excuses the key of an open-source client, and code in a copied library", async () => {
    const client = `API_KEY = "${"q7Zp2Lm9".repeat(2)}xT4vB8nR"\nHOME = "https://films.example/v1"`;
    const copied = 'require("express")().get("/", (req) => eval(req.query.a));';
    const licence = "Permission is hereby granted";
    const code = { "films.py": client, "lib/calc/run.js": copied };
    assert.equal((await countedIn(code)).length, 2);
    assert.deepEqual(await countedIn(code, { LICENSE: licence, "lib/calc/LICENSE": `${licence} by Calc` }), []);
    assert.equal((await countedIn(code, { LICENSE: licence, "lib/calc/LICENSE": licence })).length, 1);
  });

  it("takes a stored user name, and no other field, for one that was held to a format", async () => {
    const app = `const prisma = new (require("@prisma/client").PrismaClient)(), app = require("express")();
app.post("/", (req) => prisma.user.create({ data: { username: req.body.a, photo: req.body.b } }));
app.get("/", async () => { const user = await prisma.user.findFirst();
  require("fs").readFileSync("homes/" + user.username);
  require("fs").readFileSync("photos/" + user.photo); });`;
    assert.deepEqual(await countedIn({ "app.js": app }), ["app.js:5 path-traversal"]);
  });

  it("lets a CSRF exemption count only on a view that uses the session, and says why", async () => {
    const view = (name, body) => `@csrf_exempt\ndef ${name}(request):\n    ${body}\n\n\n`;
    const text = `from django.views.decorators.csrf import csrf_exempt\n\n${view("hook", "pass")}${view("leave", "request.user.delete()")}`;
    const { found, drafts } = await scanFiles({ "views.py": text });
    assert.deepEqual(found, ["views.py:8 csrf-protection-off"]);
    assert.match(drafts[0].explanation, /It does not count, because nothing shows that a cookie/);
  });
});
