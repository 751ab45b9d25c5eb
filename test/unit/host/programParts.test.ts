import assert from "node:assert/strict";
import { partsOf } from "../../../src/host/programParts";

function file(path, { megabytes = 0, imports = [], bases = [], isTest = false } = {}): any {
  const links = imports.map((imported) => [imported, imported]);
  return { path, language: "python", size: megabytes * 1e6, links, bases, isTest, isTarget: true };
}

const names = (files) =>
  partsOf(files).map((part) => part.map(({ path, isTarget }) => (isTarget ? path : `(${path})`)));

describe("cutting a program into parts", () => {
  it("puts tests apart, with what they import but do not report on", () => {
    const files = [file("app", { megabytes: 1 }), file("test", { megabytes: 1, imports: ["app"], isTest: true })];
    assert.deepEqual(names(files), [["(app)", "test"], ["app"]]);
  });

  it("gives each part of large code the interface that it uses and its implementation", () => {
    const users = ["a", "b"].map((path) => file(path, { megabytes: 8, imports: ["api"] }));
    const files = [file("api"), file("impl", { imports: ["api"], bases: ["api"] }), ...users];
    assert.deepEqual(names(files), [
      ["api", "impl", "a"],
      ["api", "impl", "b"],
    ]);
  });

  it("leaves code whole when every part would need all of it", () => {
    const paths = ["a", "b", "c"];
    assert.deepEqual(names(paths.map((path) => file(path, { megabytes: 8, imports: paths }))), [paths]);
  });
});
