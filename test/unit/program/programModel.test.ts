import assert from "node:assert/strict";
import { AnalysisIndex } from "../../../src/host/index/analysisIndex";
import { ProjectFiles } from "../../../src/host/inspectFiles";
import { ProgramModel } from "../../../src/program/programModel";
import { workspaceWith } from "../../support/files";
import { SHOPS } from "./shops";

const { signal } = new AbortController();

/**
 * Asks the model of a project. A question finds its subject by a file's stem, a declaration's name or a call's text, among
 * the files outside `other/`. Files come back as their stems, declarations as `stem:name`, and uses as their text.
 */
async function check(texts, ask, expected) {
  const files = new ProjectFiles({
    given: [],
    workspace: await workspaceWith(texts),
    index: new AnalysisIndex(),
    signal,
  });
  const all = await files.symbolsAt(Object.keys(texts).filter((path) => !/^other\/cart/i.test(path)));
  assert.deepEqual(
    all.filter(({ hasSyntaxErrors }) => hasSyntaxErrors),
    [],
  );
  const stemOf = ({ path }) => /(\w+)\.\w+$/.exec(path)[1].toLowerCase() + (/^other\/cart/i.test(path) ? "'" : "");
  const textOf = ({ file, reference }) =>
    texts[file.path].slice(reference.start, reference.end).replace(/^\$/, "").replace("->", ".");
  const declarations = all.flatMap((file) => file.declarations.map((declaration) => ({ file, declaration })));
  const uses = all.flatMap((file) => file.references.map((reference) => ({ file, reference })));
  const named = (name) => declarations.filter(({ declaration }) => declaration.name === name);
  const answer = await ask(new ProgramModel(files), {
    file: (stem) => all.find((file) => stemOf(file) === stem),
    definition: (name) => named(name).find(({ declaration }) => declaration.signature),
    variable: (name) => named(name)[0],
    use: (text) => uses.find((use) => textOf(use) === text),
  });
  const show = (one) => {
    if (one?.names) return one.declared ? show(one.declared) : one.names.join("|");
    if (one?.declaration) return `${stemOf(one.file)}:${one.declaration.name}`;
    return one?.reference ? textOf(one) : one?.path ? stemOf(one) : one;
  };
  assert.deepEqual([answer].flat().map(show).sort(), expected);
}

const DECORATORS = {
  JavaScript: "web.route",
  TypeScript: "web.route",
  Python: "web.route",
  Java: "web.Route",
  "C#": "Route",
  PHP: "Web.Route",
};
const WITHOUT_TYPES = ["JavaScript", "Ruby"];

for (const [language, shop] of Object.entries(SHOPS)) {
  describe(`the model of a program in ${language}`, () => {
    // The files of a Go package are imported as one, and its methods may lie in any of them.
    const isGo = language === "Go";

    it("says what a file imports, and what imports it", async () => {
      await check(shop, (model, { file }) => model.importsOf(file("page")), isGo ? ["base", "cart"] : ["cart"]);
      await check(shop, (model, { file }) => model.importersOf(file("cart")), isGo ? ["base", "page"] : ["page"]);
    });

    it("finds what a reference means, also in a base class", async () => {
      await check(shop, (model, { use }) => model.declarationsOf(use("cart.total(1)")), [
        isGo ? "base:total" : "cart:total",
      ]);
      await check(shop, (model, { use }) => model.calleesOf(use("cart.save()")), ["base:save"]);
      await check(shop, (model, { use }) => model.receiverOf(use("cart.save()")), ["known"]);
      await check(shop, (model, { file }) => model.declarationsNamed(file("cart"), "Base"), ["base:Base"]);
    });

    it("finds the references to a declaration, and none to a namesake", () =>
      check(shop, (model, { definition }) => model.referencesTo(definition("total")), ["cart.total(1)"]));

    it("knows bases, subclasses and inherited members", async () => {
      await check(shop, (model, { definition }) => model.basesOf(definition("Cart")), ["base:Base"]);
      await check(shop, (model, { definition }) => model.subclassesOf(definition("Base")), ["cart:Cart"]);
      await check(shop, (model, { definition }) => model.membersOf(definition("Cart"), "save"), ["base:save"]);
    });

    it("gives the declared type of a parameter, a field and a result", async () => {
      const type = WITHOUT_TYPES.includes(language) ? undefined : "base:Item";
      await check(shop, (model, { variable }) => model.typeOf(variable("item")), [type]);
      await check(shop, (model, { definition }) => model.typeOf(definition("total")), [type]);
      if (type) await check(shop, (model, { variable }) => model.typeOf(variable("last")), [type]);
    });

    it("gives decorators by their resolved names, with their arguments", () => {
      const ask = async (model, { definition }) =>
        (await model.decoratorsOf(definition("total"))).map(
          ({ names, arguments: [first] }) => `${names}(${first.value})`,
        );
      return check(shop, ask, DECORATORS[language] ? [`${DECORATORS[language]}(/a/b)`] : []);
    });

    it("works out a constant", () =>
      check(shop, (model, { variable }) => model.constantOf(variable("PATH")), ["/a/b"]));
  });
}

describe("the model of a program", () => {
  const callee =
    (text) =>
    (model, { use }) =>
      model.calleesOf(use(text));

  it("follows a default export through a barrel that names it", () =>
    check(
      {
        "ui/button.js": "export default function draw() {}",
        "ui/index.js": 'export { default as Button } from "./button";',
        "page.js": 'import { Button as B } from "./ui"; B(1);',
      },
      async (model, { definition }) =>
        (await model.referencesTo(definition("draw"))).filter(({ reference }) => reference.isCall),
      ["B(1)"],
    ));

  it("follows what a factory returns, and what a constructor stores", async () => {
    const files = {
      "store.js": "export const open = () => ({ read() {} });\nexport class Disk { write() {} }",
      "page.js": `import { open, Disk } from "./store";
        class Page { constructor() { this.disk = new Disk(); } save() { this.disk.write(); open().read(); } }`,
    };
    await check(files, callee("this.disk.write()"), ["store:write"]);
    await check(files, callee("open().read()"), ["store:read"]);
  });

  it("takes what a Python package defines before its submodule of that name", () =>
    check(
      {
        "web/__init__.py": "from .route import route",
        "web/route.py": "def route(): pass",
        "page.py": "from web import route\nroute()",
      },
      callee("route()"),
      ["route:route"],
    ));

  it("counts writing to a field as a reference to it", () =>
    check(
      {
        "Cart.java": "class Cart { Cart next; }",
        "Page.java": "class Page { void go(Cart a) { a.next = null; use(a.next); } }",
      },
      (model, { variable }) => model.referencesTo(variable("next")),
      ["a.next", "a.next"],
    ));

  it("names a decorator through the library's object that has it", () =>
    check(
      {
        "site.py": "from flask import Flask\napp = Flask()",
        "page.py": "from site import app\n@app.route('/')\ndef home(): pass",
      },
      (model, { definition }) => model.decoratorsOf(definition("home")),
      ["flask.Flask.route"],
    ));

  it("knows nothing of a variable that holds different things", () =>
    check(
      { "a.py": "class A:\n  def run(self): pass\ndef go(other):\n  a = A()\n  a = other\n  a.run()" },
      callee("a.run()"),
      [],
    ));

  it("finds a member in another part of a class", async () => {
    await check(
      { "One.cs": "partial class Cart { void A() { B(); } }", "Two.cs": "partial class Cart { void B() {} }" },
      callee("B()"),
      ["two:B"],
    );
    await check(
      { "one.rb": "class Cart\n def a; b(); end\nend", "two.rb": "class Cart\n def b; end\nend" },
      callee("b()"),
      ["two:b"],
    );
  });

  it("finds a PHP function wherever it lies, in any case", () =>
    check(
      { "lib/text.php": "<?php function shortName($a) {}", "page.php": "<?php SHORTNAME(1);" },
      callee("SHORTNAME(1)"),
      ["text:shortName"],
    ));

  it("ends where imports, bases and values go round in a circle", async () => {
    const files = {
      "a.js":
        'export * from "./b"; import { B } from "./b"; export class A extends B {}\nlet x = y, y = x; x.run(); new A().run();',
      "b.js": 'export * from "./a"; import { A, gone } from "./a"; export class B extends A {}\ngone();',
    };
    for (const call of ["x.run()", "new A().run()", "gone()"]) await check(files, callee(call), []);
    await check(files, (model, { variable }) => model.constantOf(variable("x")), [undefined]);
  });
});
