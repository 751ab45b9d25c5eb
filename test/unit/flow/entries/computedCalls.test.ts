import { check } from "../check";

describe("a method that the client names", () => {
  it("may be any public one that begins with the constant text", () =>
    check(
      "app.js",
      `class Actions {
        onPack(folder) { sink(folder); } // !
        tidy(folder) { sink(folder); }
      }
      const actions = new Actions();
      function answer() { actions["on" + source("action")](source("folder")); }`,
    ));

  it("is found by the other methods that are called on an object of unknown class", () =>
    check(
      "app.py",
      `
class Api:
    def is_allowed(self, name):
        return name in ALLOWED
    def pack(self, folder):
        sink(folder) # !
    def _tidy(self, folder):
        sink(folder)

def answer():
    api, name = config["api"], source("name")
    if api.is_allowed(name):
        getattr(api, name)(**source("body"))
`,
    ));

  it("gets no input that the call does not hand over", () =>
    check(
      "app.js",
      `class Actions { pack(folder) { sink(folder); } }
      function answer() { new Actions()[source("action")]("docs"); }`,
    ));
});
