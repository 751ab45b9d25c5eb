import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { AnalysisIndex } from "../../../src/host/index/analysisIndex";
import { Project } from "../../../src/host/inspectProject";
import { definitionsOf, signatureIn } from "../../../src/program/symbols";
import { MaskedView } from "../../../src/workspace/maskedView";
import { workspaceAt, workspaceWith } from "../../support/files";
import { symbolsOf } from "../../support/symbols";

const { signal } = new AbortController();

async function inspected(path, text) {
  return { document: new Document(path, text), symbols: await symbolsOf(path, text) };
}

function projectIn(workspace, given, recorded) {
  return new Project({ given, workspace, recorded, index: new AnalysisIndex(), signal, view: new MaskedView() });
}

/** The first file is given, and the others are read from the disk. */
async function projectOf(files) {
  const first = await inspected(...Object.entries(files)[0]);
  return { project: projectIn(await workspaceWith(files), [first]), ...first };
}

/** The first file is the changed one, and was different by `[now, before]`. */
async function checkBroken(files, [now, before], expected) {
  const { project, document } = await projectOf(files);
  const drafts = await project.brokenCalls(document.withText(document.text.replace(now, before)), document);
  assert.deepEqual(drafts.map(({ location }) => `${location.path} ${location.quote}`).sort(), expected.toSorted());
  return drafts;
}

describe("calls that no longer fit", () => {
  it("follows JavaScript imports, aliases and re-exports, and no namesake", async () => {
    const [draft] = await checkBroken(
      {
        "lib/price.js": "export function total(items, rate) { return items * rate; }",
        "lib/index.js": 'export * from "./price.js";',
        "a.js": 'import { total as sum } from "./lib"; sum(1); sum(1, 2); sum(...all);',
        "b.js": 'const price = require("./lib/price"); price.total(2); other.total(3);',
        "c.js": 'import { total } from "elsewhere"; total(4);',
        "d.js": 'import { total } from "./lib/price"; function run(total) { total(5); }',
      },
      ["items, rate", "items"],
      ["a.js sum(1)", "b.js price.total(2)"],
    );
    assert.match(draft.explanation, /passes nothing for `rate`/);
    assert.equal(draft.trace[0].quote, "export function total(items, rate)");
  });

  it("follows a tsconfig alias, a workspace package and a renamed export", () =>
    checkBroken(
      {
        "packages/money/src/price.ts": "export function total(items: number, rate: number) {}",
        "packages/money/src/index.ts": 'export { total as sum } from "./price";',
        "packages/money/package.json": '{ "name": "@shop/money", "main": "dist/index.js" }',
        "tsconfig.json": '{ "compilerOptions": { "paths": { "$money/*": ["packages/money/src/*"] } } }',
        "web/a.ts": 'import { total } from "$money/price"; total(1);',
        "web/b.ts": 'import { sum } from "@shop/money"; sum(2);',
      },
      ["items: number, rate: number", "items: number"],
      ["web/a.ts total(1)", "web/b.ts sum(2)"],
    ));

  it("counts only the arguments that the code writes", async () => {
    await checkBroken(
      { "view.jsx": "export function View() {}", "a.jsx": 'import { View } from "./view"; <View />; View(1);' },
      ["View()", "View(props)"],
      ["a.jsx View(1)"],
    );
    await checkBroken(
      { "a.rb": "class A\n def each(step); end\n def run\n each { 1 }\n each(1) { 2 }\n end\nend" },
      ["each(step)", "each"],
      ["a.rb each { 1 }"],
    );
    await checkBroken(
      {
        "a.py":
          "class A:\n  def run(self, job): pass\nclass B(A):\n  def go(self):\n    A.run(self)\n    A.run(self, 1)\n    super().run(2)",
      },
      ["self, job", "self"],
      ["a.py A.run(self)"],
    );
  });

  it("knows a harmless decorator under another name", () =>
    checkBroken(
      { "a.py": "from functools import cache as memo\n@memo\ndef run(job, db): pass\nrun(1)" },
      ["job, db", "job"],
      ["a.py run(1)"],
    ));

  it("follows a default export", () =>
    checkBroken(
      { "mail.js": "module.exports = function send(to) {};", "a.js": 'const post = require("./mail"); post(1, 2);' },
      ["(to)", "(to, cc)"],
      ["a.js post(1, 2)"],
    ));

  it("accepts a renamed function that is exported as before, and not one that is gone", async () => {
    const page = 'import post from "./mail"; post(1);';
    await checkBroken({ "mail.js": "export default function mail(to) {}", "a.js": page }, ["mail", "send"], []);
    await checkBroken(
      { "mail.js": "const to = 1;", "a.js": page },
      ["const to = 1;", "export default function send(to) {}"],
      ["a.js post(1)"],
    );
  });

  it("accepts a new parameter that the body treats as optional", () =>
    checkBroken(
      { "a.js": "function load(path, options) { if (options) use(options); }\nload(1);" },
      ["path, options", "path"],
      [],
    ));

  it("finds a call of a function that was renamed", () =>
    checkBroken(
      { "shop/tax.py": "def vat(net): pass", "shop/cart.py": "from .tax import tax_of\ntax_of(1)" },
      ["vat", "tax_of"],
      ["shop/cart.py tax_of(1)"],
    ));

  it("knows Python's keywords, constructors and modules", () =>
    checkBroken(
      {
        "shop/cart.py": "class Cart:\n  def __init__(self, owner): pass",
        "app.py": "from shop import cart\nfrom shop.cart import Cart\nCart(user=1)\nCart(1)\ncart.Cart(user=2)",
      },
      ["owner", "user"],
      ["app.py Cart(user=1)", "app.py cart.Cart(user=2)"],
    ));

  it("leaves a decorated Python function alone", () =>
    checkBroken({ "a.py": "@inject\ndef run(job, db): pass\nrun(1)" }, ["job, db", "job"], []));

  it("knows Java's packages, fields and overloads", () =>
    checkBroken(
      {
        "shop/Cart.java": "package shop; class Cart { void add(int a, int b) {} void add() {} }",
        "web/Page.java":
          "package web; import shop.Cart; class Page { Cart cart; void run() { cart.add(1); this.cart.add(); } }",
        "other/Cart.java": "package other; class Cart { void add(int a) {} void run(Cart cart) { cart.add(2); } }",
      },
      ["int a, int b", "int a"],
      ["web/Page.java cart.add(1)"],
    ));

  it("knows Go's modules and receivers", () =>
    checkBroken(
      {
        "cart/add.go": "package cart\nfunc (c *Cart) Add(a, b int) {}\n",
        "cart/cart.go": "package cart\ntype Cart struct{}\nfunc (c *Cart) Fill() { c.Add(1) }\n",
        "main.go": 'package main\nimport "example.com/shop/cart"\nfunc run(c *cart.Cart) { c.Add(2) }\n',
        "go.mod": "module example.com/shop\n",
      },
      ["a, b int", "a int"],
      ["cart/cart.go c.Add(1)", "main.go c.Add(2)"],
    ));

  it("knows PHP's namespaces and promoted properties", () =>
    checkBroken(
      {
        "src/Cart.php": "<?php namespace Shop; class Cart { function add($a, $b) {} }",
        "web/Page.php":
          "<?php namespace Web; use Shop\\Cart; class Page { function __construct(private Cart $cart) {} function run() { $this->cart->add(1); } }",
      },
      ["$a, $b", "$a"],
      ["web/Page.php $this->cart->add(1)"],
    ));

  it("knows C#'s usings and base classes", () =>
    checkBroken(
      {
        "Models.cs": "namespace Shop; class Cart { public void Add(int a, int b) {} }",
        "Page.cs":
          "using Shop; namespace Web; class Page : Cart { void Run() { var cart = new Cart(); cart.Add(1); Add(2); this.Add(3); } }",
      },
      ["int a, int b", "int a"],
      ["Page.cs cart.Add(1)", "Page.cs Add(2)", "Page.cs this.Add(3)"],
    ));

  it("knows Ruby's classes and keywords", () =>
    checkBroken(
      {
        "lib/order_line.rb": "class OrderLine\n def add(a, unit:); end\nend",
        "app.rb": "line = OrderLine.new\nline.add(1)\nline.add(1, unit: 2)",
      },
      ["a, unit:", "a"],
      ["app.rb line.add(1)"],
    ));
});

describe("the code around a review", () => {
  const files = {
    "src/page.ts":
      'import { Cart, tax } from "./cart";\nimport { hidden } from "./private";\nexport function show(cart: Cart) { hidden(); return tax(cart.netTotal()); }',
    "src/cart.ts": "export class Cart { netTotal(): number { return 1; } }\nexport const tax = (net: number) => net;",
    "src/private.ts": "export function hidden() {}",
    "src/report.ts": "export function report(order) { return order.cart.netTotal(); }",
    "src/cart.test.ts": 'import { Cart } from "./cart";\nnew Cart().netTotal();',
    ".assayignore": "private.ts",
  };
  const signatures = (found) => found.map(({ document, definition }) => signatureIn(document, definition));

  it("reads what a span calls and mentions from the disk, but nothing that is ignored", async () => {
    const page = await inspected("src/page.ts", files["src/page.ts"]);
    const project = projectIn(await workspaceWith(files), [page]);
    const [show] = definitionsOf(page.symbols);
    assert.deepEqual(signatures(await project.calleesOf(page.document, show)), [
      "export const tax = (net: number)",
      "netTotal(): number",
    ]);
    assert.deepEqual(signatures(await project.typesOf(page.document, show)), ["export class Cart"]);
    assert.deepEqual(signatures(await project.definitionsNamed("Cart.netTotal")), ["netTotal(): number"]);
    assert.deepEqual(await project.definitionsNamed("hidden"), []);
  });

  it("lists certain callers, then likely ones, then tests", async () => {
    const cart = await inspected("src/cart.ts", files["src/cart.ts"]);
    const project = projectIn(await workspaceWith(files), [cart]);
    const callers = await project.callersOf(cart.document, definitionsOf(cart.symbols)[1]);
    assert.deepEqual(
      callers.map(({ document, enclosing, isCertain, isTest }) => [document.path, enclosing?.name, isCertain, isTest]),
      [
        ["src/page.ts", "show", true, false],
        ["src/report.ts", "report", false, false],
        ["src/cart.test.ts", undefined, true, true],
      ],
    );
  });

  it("finds the callers of what a method overrides, and what overrides it", async () => {
    const { project, document, symbols } = await projectOf({
      "Disk.java": "class Disk implements Store { public void put(int a) {} }",
      "Store.java": "interface Store { void put(int a); }",
      "Cache.java": "class Cache extends Disk { public void put(int b) {} }",
      "Page.java": "class Page { Store store; void save() { store.put(1); } }",
    });
    const [, put] = definitionsOf(symbols);
    const callers = await project.callersOf(document, put);
    assert.deepEqual(
      callers.map(({ enclosing, isCertain }) => [enclosing.name, isCertain]),
      [["save", false]],
    );
    assert.deepEqual(signatures(await project.overridesOf(document, put)), ["public void put(int b)"]);
  });

  it("describes a definition with no secret in its name or its signature", async () => {
    const secret = ["sk", "live", "a1B2".repeat(6)].join("_");
    const { project, document, symbols } = await projectOf({
      "pay.js": `const by = { "${secret}": (key = "${secret}") => key };`,
    });
    const shown = await project.describe({ document, definition: definitionsOf(symbols)[0] });
    assert.match(shown.signature, /\(key = "\*+"\)/);
    assert.ok(!JSON.stringify(shown).includes(secret));
  });

  it("reads other files from a recorded state, under the same ignore rules", async () => {
    const recorded = { ...files, "src/cart.ts": "export function tax(net, rate) {}" };
    const snapshot = {
      list: async () => Object.keys(recorded),
      readAll: async (paths) => paths.map((path) => new Document(path, recorded[path])),
    };
    const page = await inspected("src/page.ts", files["src/page.ts"]);
    const project = projectIn(await workspaceWith(files), [page], snapshot);
    const callees = await project.calleesOf(page.document, definitionsOf(page.symbols)[0]);
    assert.deepEqual(signatures(callees), ["export function tax(net, rate)"]);
  });

  it("follows no import out of the workspace", async () => {
    const outer = await workspaceWith({ "secret.js": "export function leak() {}", "inner/a.js": "" });
    const inner = await workspaceAt(`${outer.folders[0].absolutePath}/inner`);
    const file = await inspected("a.js", 'import { leak } from "../secret.js"; leak();');
    const callees = await projectIn(inner, [file]).calleesOf(file.document, {
      start: 0,
      end: 100,
    });
    assert.deepEqual(callees, []);
  });
});
