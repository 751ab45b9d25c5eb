import { checkEach } from "./check";

describe("data flow", () => {
  checkEach("a.js", {
    "follows the order of statements, and leaves dead branches out": `
      let a = source();
      sink(a); // !
      a = "fixed";
      sink(a);
      if (7 * 6 < 40) a = source();
      sink(a);`,
    "keeps fields, constant keys and positions apart": `
      const { x, y: [first, second] } = { x: "fixed", y: ["fixed", source()] };
      const map = new Map([["a", source()], ["b", "fixed"]]);
      sink(x); sink(first); sink(map.get("b"));
      sink(second); // !
      sink(map.get("a")); // !`,
    "goes through closures, callbacks and promises": `
      const later = ((held) => () => held)(source());
      sink(later()); // !
      [source()].forEach((item) => sink(item)); // !
      new Promise((resolve) => resolve(source())).then((value) => sink(value)); // !`,
    "tells two calls of one function apart": `
      const same = (text) => text;
      sink(same(source())); // !
      sink(same("fixed"));`,
    "counts a sanitiser only for its own kind of sink": `
      const text = require("escape-html")(source());
      document.write(text);
      sink(text); // !`,
    "counts a guard only on the paths that passed it": `
      function run(name = source()) {
        if (!["a", "b"].includes(name)) {
          sink(name); // !
          return;
        }
        sink(name);
      }
      run();`,
  });
});

describe("hard-coded secrets", () => {
  checkEach("a.py", {
    "count in code, but not in a comment or a documentation string": `
"""Set it like this:
    SECRET_KEY = "k3y-for-the-docs"
"""
# password = "0ld-passw0rd"
password = "n3w-passw0rd" # ! hardcoded-secret
key = os.getenv("API_KEY", "fallback-1234") # ! hardcoded-secret
label = {"password": "Enter your password"}`,
  });
});
