import assert from "node:assert/strict";
import { namesCalledIn, typesMentionedIn } from "../../../src/languages/outline";
import { inspectJob } from "../../../src/host/inspectJob";

async function outlineOf(path, text) {
  return (await inspectJob({ path, text, options: {}, only: "outline" })).outline;
}

const MARKS = { positional: "", keyword: ":", rest: "*", keywordRest: "**" };

async function check(path, text, expected) {
  const { definitions } = await outlineOf(path, text);
  const shown = definitions.map(({ kind, owner, name, parameters }) => {
    const list = parameters.map((p) => `${MARKS[p.kind]}${p.name}${p.isOptional && !/rest/i.test(p.kind) ? "?" : ""}`);
    return `${kind} ${owner ? `${owner}.` : ""}${name}(${list.join(" ")})`;
  });
  assert.deepEqual(shown, expected);
}

describe("outline", () => {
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
        "constructor Shop.constructor(name)",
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
      "function get('/a')()",
    ]));

  it("takes leading comments and decorators into a span, and leaves them out of the signature", async () => {
    const method =
      "/**\n   Adds.\n  */\n  @logged\n  async add(\n    item: Item,\n  ): Promise<Total> { return sum(tax(item)); }";
    const text = `class Cart {\n  size = 0; // so far\n  ${method}\n}`;
    const outline = await outlineOf("a.ts", text);
    const add = outline.definitions[1];
    assert.equal(text.slice(add.start, add.end), method);
    assert.equal(add.signature, "async add( item: Item, ): Promise<Total>");
    assert.equal(add.parent, 0);
    assert.deepEqual(namesCalledIn(outline, add), ["sum", "tax"]);
    assert.deepEqual(typesMentionedIn(outline, add), ["Item", "Promise", "Total"]);
  });

  it("takes the comment above a Python class's first method", async () => {
    const text = "class Cart:\n    # Adds.\n    @logged\n    def add(self): pass\n";
    const [, add] = (await outlineOf("a.py", text)).definitions;
    assert.equal(text.slice(add.start, add.end), "# Adds.\n    @logged\n    def add(self): pass");
  });
});
