import { checkEach } from "./check";

describe("a test of some or all items", () => {
  checkEach("app.js", {
    "proves what its callback proves of other data": `
const name = source();
if (FOLDERS.some((folder) => folder === name)) sink(name);
if (FOLDERS.some((folder) => folder.length > 3)) sink(name); // !`,
    "proves nothing of the other items when one passes": `
const names = source();
if (names.some((name) => name === "docs")) sink(names[0]); // !
if (names.every((name) => name === "docs")) for (const name of names) sink(name);`,
  });
  checkEach("App.java", {
    "does so for a stream": `class App {
  void run() {
    String name = source();
    if (Stream.of("a", "b").anyMatch(folder -> folder == name)) sink(name);
    else sink(name); // !
  }
}`,
  });
});
