import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { definitionsAround, definitionsOf, referencesIn, signatureIn } from "../../../src/program/symbols";
import { symbolsOf } from "../../support/symbols";

const MARKS = { positional: "", keyword: ":", rest: "*", keywordRest: "**" };

async function check(path, text, expected) {
  const definitions = definitionsOf(await symbolsOf(path, text));
  const shown = definitions.map(({ kind, owner, name, callable: { parameters = [] } = {} }) => {
    const list = parameters.map(
      (p) => `${MARKS[p.kind]}${p.name || "_"}${p.isOptional && !/rest/i.test(p.kind) ? "?" : ""}`,
    );
    return `${kind} ${owner ? `${owner}.` : ""}${name}(${list.join(" ")})`;
  });
  assert.deepEqual(shown, expected);
}

describe("a file's symbols", () => {
  it("names JavaScript functions for what holds them", () =>
    check(
      "a.js",
      `const add = (a, b = 1) => a + b;
       exports.load = function (path, options) { options = options || {}; list.map((x) => x); };
       Cart.prototype.total = function (...items) {};
       const api = { get(id) {} };
       app.get("/a", (request) => {});
       export default class Shop { open = () => {}; constructor({ name }) {} }`,
      [
        "function add(a b?)",
        "function load(path options?)",
        "method Cart.total(*items)",
        "method api.get(id)",
        'function app.get("/a")(request)',
        "class Shop()",
        "method Shop.open()",
        "constructor Shop.constructor(_)",
      ],
    ));

  it("reads TypeScript", () =>
    check(
      "a.tsx",
      "interface Props { draw(size?: number): void }\nfunction View(this: Window, props: Props, ...rest: string[]) { return <p />; }",
      ["type Props()", "method Props.draw(size?)", "function View(props *rest)"],
    ));

  it("reads Python", () =>
    check(
      "a.py",
      "class Shop:\n  def __init__(self, a, /, b: int = 1, *c, d, **e: int): pass\n  @staticmethod\n  def make(a, *, b=1): pass",
      ["class Shop()", "constructor Shop.__init__(a b? *c :d **e)", "method Shop.make(a :b?)"],
    ));

  it("reads Java", () =>
    check("A.java", "class Shop { Shop(int a) {} void add(final Item item, String... tags) {} }", [
      "class Shop()",
      "constructor Shop.Shop(a)",
      "method Shop.add(item *tags)",
    ]));

  it("reads Go", () =>
    check("a.go", "package a\ntype Shop struct{}\nfunc (s *Shop) Add(a, b int, c ...string) {}\nfunc Open() {}\n", [
      "type Shop()",
      "method Shop.Add(a b *c)",
      "function Open()",
    ]));

  it("reads PHP", () =>
    check("a.php", "<?php class Shop { function __construct(private Db $db, $b = 1, ...$c) {} } function open() {}", [
      "class Shop()",
      "constructor Shop.__construct(db b? *c)",
      "function open()",
    ]));

  it("reads C#", () =>
    check("A.cs", "namespace N { class Shop { int Add(ref int a, int b = 1, params int[] c) => 1; } }", [
      "class Shop()",
      "method Shop.Add(a b? *c)",
    ]));

  it("reads Ruby", () =>
    check("a.rb", "class Shop\n def initialize(a, b = 1, *c, d:, e: 2, **f, &g); end\nend\nget '/a' do\n 1\nend", [
      "class Shop()",
      "constructor Shop.initialize(a b? *c :d :e? **f)",
      'function get("/a")()',
    ]));

  it("takes leading comments and decorators into a span, and leaves them out of the signature", async () => {
    const method =
      "/**\n   Adds.\n  */\n  @logged\n  async add(\n    item: Item,\n  ): Promise<Total> { return sum(tax(item)); }";
    const text = `class Cart {\n  size = 0; // so far\n  ${method}\n}`;
    const symbols = await symbolsOf("a.ts", text);
    const [cart, add] = definitionsOf(symbols);
    assert.equal(text.slice(add.start, add.end), method);
    assert.equal(signatureIn(new Document("a.ts", text), add), "async add( item: Item, ): Promise<Total>");
    assert.deepEqual(definitionsAround(symbols, add.signature), [add, cart]);
    const used = referencesIn(symbols, add).map(({ name, isCall }) => (isCall ? `${name}()` : name));
    assert.deepEqual(used, ["logged()", "Item", "Total", "sum()", "tax()"]);
  });

  it("lists nothing that lowering made up", async () => {
    await check("a.php", "<?php class Shop { public $open = true; } echo $_GET['a'];", ["class Shop()"]);
    await check("app/controllers/a_controller.rb", "class AController\n attr_reader :a\n before_action :b\nend", [
      "class AController()",
    ]);
    await check("a.go", "package a\ntype Ids []int\nfunc Split() (int, int) { return 1, 2 }\n", [
      "type Ids()",
      "function Split()",
    ]);
  });

  it("is plain JSON, also for a chain that is too long to follow", async () => {
    const symbols = await symbolsOf("a.js", `start${".next()".repeat(300)};`);
    const copy = JSON.parse(JSON.stringify(symbols));
    assert.equal(copy.references.filter(({ name }) => name === "next").length, 300);
    assert.ok(JSON.stringify(symbols).length < 200_000);
  });

  it("takes the comment above a Python class's first method", async () => {
    const text = "class Cart:\n    # Adds.\n    @logged\n    def add(self): pass\n";
    const [, add] = definitionsOf(await symbolsOf("a.py", text));
    assert.equal(text.slice(add.start, add.end), "# Adds.\n    @logged\n    def add(self): pass");
  });
});
