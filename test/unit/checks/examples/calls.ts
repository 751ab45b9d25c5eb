import type { Examples } from "./example";

export const CALLS: Record<string, Examples> = {
  "missing-result": {
    reported: [
      ["py", "def ranked(text):\n    words = text.split()\n    return «words.sort()»"],
      ["py", "def area(side):\n    size = side * side\n\ntotal = «area(3)»"],
      ["js", "const late = orders.filter(«(order) => { order.isLate; }»);"],
      [
        "py",
        "def root(node):\n    if node.parent is None:\n        return node\n    «root(node.parent)»",
        "return root(node.parent)",
      ],
    ],
    accepted: [
      ["js", "const logged = result.map((value) => { log(value); });"],
      ["py", "def give_up(text):\n    sys.exit(text)\n\nport = give_up('no port')"],
      ["py", "def newest(cursor):\n    return cursor.sort('date')"],
      ["js", "const query = User.find(function (err, users) { show(users); });"],
    ],
  },
  "wrong-arguments": {
    reported: [
      ["py", "def send(to, text):\n    post(to, text)\n\n«send('hello')»"],
      [
        "py",
        "class Mail:\n    def send(self, text):\n        post(text)\n    def greet(self):\n        «self.send('hi', urgent=True)»",
      ],
    ],
    accepted: [
      ["py", "@with_session\ndef send(session, text):\n    post(session, text)\n\nsend('hello')"],
      ["py", "def send(to, text=''):\n    post(to, text)\n\nsend(to='me')"],
      [
        "py",
        "class Reader:\n    def parse(self):\n        raise NotImplementedError\n    def read(self, text):\n        return self.parse(text)",
      ],
    ],
  },
  "uncalled-method": {
    reported: [
      ["py", "if «code.isdigit»:\n    accept()", "code.isdigit()"],
      ["js", 'if («answer.toLowerCase» === "yes") go();', "answer.toLowerCase()"],
      [
        "py",
        "class Cart:\n    def is_empty(self):\n        return not self.lines\n    def pay(self):\n        if «self.is_empty»:\n            stop()",
        "self.is_empty()",
      ],
      [
        "py",
        'from pathlib import Path\ndef size(base: Path, name):\n    target = (base / "old").joinpath(name)\n    if name and not «target.is_file»:\n        return 0',
        "target.is_file()",
      ],
      [
        "js",
        "class Cart {\n  isEmpty() { return !this.lines; }\n}\nconst cart = new Cart();\nif («cart.isEmpty») stop();",
        "cart.isEmpty()",
      ],
    ],
    accepted: [
      ["js", 'if (options.trim === "left") cut();'],
      ["js", "class Cart {\n  get isEmpty() { return !this.lines; }\n  pay() { if (this.isEmpty) stop(); }\n}"],
      ["js", "class Task {\n  onDone() { log(); }\n  end() { if (this.onDone) this.onDone(); }\n}"],
      [
        "py",
        "class Cart:\n    @property\n    def is_empty(self):\n        return not self.lines\ndef pay(cart: Cart):\n    if cart.is_empty:\n        stop()",
      ],
      ["py", "def size(entry):\n    if entry.is_file:\n        return entry.size"],
      ["js", "class Task {\n  static failure() { return new Task(); }\n  end() { if (this.failure) stop(); }\n}"],
    ],
  },
  "format-mismatch": {
    reported: [
      ["py", 'line = «"%s: %s (%d)"» % (name, state)'],
      ["py", 'line = «"{} of {}"».format(done)'],
      ["java", 'log(String.format(«"%s is late"», name, days));'],
      ["php", "echo sprintf(«'%s: %d'», $name);"],
      ["cs", 'Show(string.Format(«"{0} of {2}"», done, all));'],
      ["py", 'def fail(name):\n    raise ValueError(«"No user {name}"»)', 'f"No user {name}"'],
      ["js", 'function fail(name) {\n  throw new Error(«"No user ${name}"»);\n}', "`No user ${name}`"],
    ],
    accepted: [
      ["py", 'def fail(name):\n    raise ValueError("No user " f"called {name}")'],
      ["py", 'line = "%d%% of %s" % (share, name)'],
      ["py", 'line = "{0} and {0}".format(name)'],
      ["py", 'def route(name):\n    add("/users/{name}")'],
      ["java", 'log(String.format("%s: %s%n", values));'],
    ],
  },
  "wrong-sort": {
    reported: [
      [
        "ts",
        "function median(times: number[]) {\n  return «[...times].sort()»[0];\n}",
        "[...times].sort((a, b) => a - b)",
      ],
      ["js", "users.sort((a, b) => «a.age > b.age»);"],
    ],
    accepted: [["js", "names.sort();"]],
  },
};
