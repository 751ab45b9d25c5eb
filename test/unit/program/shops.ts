// One small program in each language. `Cart` extends `Base` and has `total`, which `show` calls. Another `Cart` is unrelated.
export const SHOPS = {
  JavaScript: {
    "shop/base.js": "class Base { save() {} }\nmodule.exports = Base;",
    "shop/cart.js": `const Base = require("./base");
      const { route } = require("web");
      const PREFIX = "/a";
      const PATH = PREFIX + "/b";
      class Cart extends Base { @route(PATH) total(item) {} }
      module.exports = { Cart, PATH };`,
    "web/page.js": `const { Cart: Basket } = require("../shop/cart");
      function show() { const cart = new Basket(); cart.total(1); cart.save(); }`,
    "other/cart.js": "class Cart { total(item) {} }\nnew Cart().total(2);",
  },
  TypeScript: {
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@shop/*": ["shop/*"] } } }',
    "shop/base.ts": "export abstract class Base { abstract save(): void }\nexport interface Item {}",
    "shop/cart.ts": `import { Base, type Item } from "./base";
      import { route } from "web";
      const PREFIX = "/a";
      export const PATH = \`\${PREFIX}/b\`;
      export class Cart extends Base { last?: Item; @route(PATH) total(item: Item): Promise<Item> {} }`,
    "web/page.ts": `import type * as shop from "@shop/cart";
      function show(cart: shop.Cart) { cart.total(1); cart.save(); }`,
    "other/cart.ts": "class Cart { total(item) {} }\nnew Cart().total(2);",
  },
  Python: {
    "shop/base.py": "class Base:\n  def save(self): pass\nclass Item: pass",
    "shop/cart.py": `from .base import *
from web import route
PREFIX = "/a"
PATH = f"{PREFIX}/b"
class Cart(Base):
  last: Item
  @route(PATH)
  def total(self, item: Item) -> Item | None: pass`,
    "site/page.py": "from shop import cart as carts\ndef show(cart: carts.Cart):\n  cart.total(1)\n  cart.save()",
    "other/cart.py": "class Cart:\n  def total(self, item): pass\nCart().total(2)",
  },
  Java: {
    "shop/Base.java": "package shop; class Base { void save() {} } class Item {}",
    "shop/Cart.java": `package shop; import web.Route;
      public class Cart extends Base {
        static final String PREFIX = "/a", PATH = PREFIX + "/b";
        Item last;
        @Route(PATH) Item total(Item item) { return item; } }`,
    "site/Page.java":
      "package site; import shop.*; class Page { void show(Cart cart) { cart.total(1); cart.save(); } }",
    "other/Cart.java": "package other; class Cart { void total(int item) { new Cart().total(2); } }",
  },
  Go: {
    "go.mod": "module example.com/app\n",
    "shop/base.go":
      "package shop\ntype Base struct{}\ntype Item struct{}\nfunc (b *Base) save() {}\nfunc (c *Cart) total(item Item) (*Item, error) {}\n",
    "shop/cart.go":
      'package shop\nconst PREFIX = "/a"\nconst PATH = PREFIX + "/b"\ntype Cart struct { Base; last Item }\nfunc Open() *Cart {}\n',
    "site/page.go":
      'package site\nimport "example.com/app/shop"\nfunc show() { cart := shop.Open(); cart.total(1); cart.save() }\n',
    "other/cart.go": "package other\ntype Cart struct{}\nfunc (c Cart) total(item int) { c.total(2) }\n",
  },
  "C#": {
    "shop/Base.cs": "namespace Shop; class Base { public void save() {} } class Item {}",
    "shop/Cart.cs": `namespace Shop;
      class Cart : Base {
        const string PREFIX = "/a", PATH = PREFIX + "/b";
        Item last { get; set; }
        [Route(PATH)] public async Task<Item> total(Item item) => item; }`,
    "other/Page.cs": "using Shop; namespace Site; class Page { void show(Cart cart) { cart.total(1); cart.save(); } }",
    "other/Cart.cs": "namespace Other; class Cart { void total(int item) { new Cart().total(2); } }",
  },
  PHP: {
    "shop/base.php": "<?php namespace Shop; class Base { function save() {} } class Item {}",
    "shop/Cart.php": `<?php namespace Shop; use Web\\Route;
      class Cart extends Base {
        const PREFIX = "/a", PATH = self::PREFIX . "/b";
        private Item $last;
        #[Route(self::PATH)] function total(Item $item): ?Item {} }`,
    "site/page.php": "<?php use Shop\\Cart as Basket; function show(Basket $cart) { $cart->total(1); $cart->save(); }",
    "other/Cart.php": "<?php namespace Other; class Cart { function total($item) { (new Cart)->total(2); } }",
  },
  Ruby: {
    "lib/shop/base.rb": "module Shop\n class Base\n  def save; end\n end\nend",
    "lib/shop/cart.rb":
      'module Shop\n class Cart < Base\n  PREFIX = "/a"\n  PATH = "#{PREFIX}/b"\n  def total(item); end\n end\nend',
    "site/page.rb": "def show\n cart = Shop::Cart.new\n cart.total(1)\n cart.save()\nend",
    "other/cart.rb": "class Cart\n def total(item); end\nend\nCart.new.total(2)",
  },
};
