import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { checkEach } from "./check";
import { scanFiles } from "./project";

const EXPORTED = {
  "pack.js": 'exports.pack = (folder) => require("child_process").exec("tar cf a " + folder);',
  "pack.py": 'import os\ndef pack(folder):\n    os.system("tar cf a " + folder)',
  "pack.php": '<?php class Packer { public function pack($folder) { exec("tar cf a " . $folder); } }',
  "pack.rb": 'class Packer\n  def pack(folder)\n    system("tar cf a #{folder}")\n  end\nend',
  "pack.go":
    'package pack\nimport "os/exec"\nfunc Pack(folder string) { exec.Command("sh", "-c", "tar cf a "+folder) }',
  "Pack.cs":
    'public class Packer { public void Pack(string folder) { Process.Start("sh", "-c tar cf a " + folder); } }',
  "Pack.java":
    'public class Pack { public void pack(String folder) { Runtime.getRuntime().exec("tar cf a " + folder); } }',
};

async function countedIn(code, manifests) {
  const all = { ...code, ...manifests };
  const surroundings = {
    list: async () => Object.keys(all).sort(),
    readAll: async (paths) =>
      paths.map((path) => (path in all ? new Document(path, all[path]) : { path, reason: "unreadable" })),
  };
  return (await scanFiles(code, { surroundings })).found.length;
}

describe("an exported function's parameter", () => {
  for (const [name, library, application] of [
    ["pack.js", { "package.json": '{ "main": "src/pack.js" }' }, { "package.json": '{ "private": true }' }],
    ["pack.py", { "setup.py": "" }, { "setup.py": "", "manage.py": "" }],
    [
      "pack.py",
      { "pyproject.toml": '[project.optional-dependencies]\nserve = [\n"uvicorn"]' },
      { "pyproject.toml": 'dependencies = [\n"uvicorn"]' },
    ],
    ["pack.php", { "composer.json": "{}", Dockerfile: "" }, { "composer.json": '{ "type": "project" }' }],
    ["pack.rb", { "pack.gemspec": "" }, { "config.ru": "" }],
    ["pack.go", { "go.mod": "module pack" }, { "main.go": "package main" }],
    ["Pack.cs", { "a.csproj": "<PackageId>a</PackageId>" }, { "a.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web">' }],
    ["Pack.java", { "pom.xml": "<project/>" }, { "pom.xml": "<packaging>war</packaging>" }],
  ]) {
    it(`counts in a library and not in an application: ${name}, by ${Object.keys(application)}`, async () => {
      const code = { [`src/${name}`]: EXPORTED[name] };
      assert.deepEqual([await countedIn(code, library), await countedIn(code, application)], [1, 0]);
    });
  }

  it("counts in a published package of an application's repository", async () => {
    const manifests = { "package.json": '{ "private": true }', "pack/package.json": '{ "exports": "./pack.js" }' };
    assert.equal(await countedIn({ "pack/pack.js": EXPORTED["pack.js"] }, manifests), 1);
  });
});

describe("weak cryptography in an application", () => {
  const manifests = { "package.json": '{ "private": true }' };
  const hash = 'exports.hash = function hash(password) { return require("md5")(password); };';

  it("counts where a request gets to it", async () => {
    const route = 'require("express")().post("/join", (req) => require("./hash").hash(req.body.password));';
    assert.equal(
      await countedIn({ "hash.js": hash.replace("function hash", "function made"), "app.js": route }, manifests),
      1,
    );
  });

  it("counts in a function that is named for it, and not in a sign-in to another service", async () => {
    const signIn = 'exports.connect = (password) => send({ key: require("md5")(password) });';
    assert.equal(await countedIn({ "hash.js": hash }, manifests), 1);
    assert.equal(await countedIn({ "remote.js": signIn }, manifests), 0);
  });
});

describe("what is no attacker", () => {
  checkEach("page.js", {
    "the page's own server, unless it sends what users have stored": `
      fetch("/rows").then((reply) => reply.text()).then((rows) => { list.innerHTML = rows; });
      fetch("/rows").then((reply) => reply.json()).then((row) => { list.innerHTML = row.title; }); // ! xss`,
    "the visitor, for a slow match or a request in their own browser": `
      new RegExp(location.hash).test("a");
      fetch(new URLSearchParams(location.search).get("from"));
      location.assign(location.href.replace(/#.*/, ""));
      location.assign(location.hash.slice(1)); // ! open-redirect`,
  });

  checkEach("Guard.php", {
    "a name that is hashed": `<?php class Guard { function sessionKey() { return sha1(static::class) . md5('a'); } }`,
  });

  checkEach("app/controllers/pages_controller.rb", {
    "input that Rails keeps harmless": `
      class PagesController < ApplicationController
        def show
          lookup_context.exists?("help/#{params[:page]}")
          Page.exists?("name = '#{params[:page]}'") # ! sql-injection
          Page.where(Page.sanitize_sql(["name = ?", params[:page]]))
          Page.where(Page.sanitize_sql("name = '#{params[:page]}'")) # ! sql-injection
          helpers.text_field_tag("q", params[:q]).html_safe
          redirect_to params.permit(:town)
          redirect_to params.permit(:town, :host) # ! open-redirect
        end
      end`,
  });
});

describe("a component's raw output", () => {
  const component = (script) => ({
    "Note.vue": `<script setup>\n${script}\n</script>\n<template><p v-html="content" /></template>`,
  });

  it("is cleared by a sanitiser in what computes it", async () => {
    const script =
      "function tidy(html) { return DOMPurify.sanitize(html); }\nconst content = computed(() => tidy(props.body));";
    assert.deepEqual((await scanFiles(component(script))).found, []);
  });

  it("is not cleared by a sanitiser of something else", async () => {
    const script = "const title = DOMPurify.sanitize(props.title); const content = computed(() => props.body);";
    assert.deepEqual((await scanFiles(component(script))).found, ["Note.vue:4 template-escaping-off"]);
  });
});

describe("what is open on purpose", () => {
  it("is any origin, unless credentials go with it", async () => {
    const server = (options) => ({ "app.js": `require("express")().use(require("cors")(${options}));` });
    assert.deepEqual((await scanFiles(server('{ origin: "*" }'))).found, []);
    assert.deepEqual((await scanFiles(server("{ origin: true, credentials: true }"))).found, [
      "app.js:1 permissive-cors",
    ]);
  });

  checkEach("app.js", {
    "is the address of a service whose API the user wants called": `
      require("express")().post("/", (req) => {
        fetch(req.body.server + "/api/models");
        fetch(req.body.server + "/logo.png"); // ! ssrf
        fetch("http://" + req.body.server + "/api/models"); // ! ssrf
      });`,
  });
});
