import assert from "node:assert/strict";
import { splitProgram } from "../../../src/host/programParts";

function file(path, { megabytes = 0, imports = [], bases = [], isTest = false } = {}): any {
  const links = imports.map((imported) => [imported, imported]);
  return { path, language: "python", size: megabytes * 1e6, links, bases, isTest, isTarget: true };
}

const names = (files, marks = []) =>
  splitProgram(files, new Set(marks)).map((part) =>
    part.files.map(({ path, isTarget }) => (isTarget ? path : `(${path})`)),
  );

describe("cutting a program into parts", () => {
  it("puts tests apart, with what they import but do not report on", () => {
    const files = [file("app", { megabytes: 1 }), file("test", { megabytes: 1, imports: ["app"], isTest: true })];
    assert.deepEqual(names(files), [["app"], ["(app)", "test"]]);
  });

  it("puts packages apart, unless one imports the other", () => {
    const files = [file("api/app", { megabytes: 1, imports: ["shared/db"] }), file("shared/db"), file("tool/main")];
    const marks = ["api", "shared", "tool"].map((folder) => `${folder}/pyproject.toml`);
    assert.deepEqual(names(files, marks), [["api/app", "shared/db"], ["tool/main"]]);
    assert.deepEqual(names(files), [["api/app", "shared/db", "tool/main"]]);
  });

  it("gives each part of large code the interface that it uses and its implementation", () => {
    const users = ["one", "two"].map((path) => file(path, { megabytes: 8, imports: ["api"] }));
    const files = [file("api"), file("impl", { imports: ["api"], bases: ["api"] }), ...users];
    assert.deepEqual(names(files), [
      ["api", "impl", "one"],
      ["api", "impl", "two"],
    ]);
  });

  it("gives each part of large code the small files that configure its routes", () => {
    const files = [file("a/urls.py"), file("b", { megabytes: 8 }), file("c", { megabytes: 8 })];
    assert.deepEqual(names(files), [
      ["a/urls.py", "b"],
      ["a/urls.py", "c"],
    ]);
  });

  it("leaves code whole when every part would need all of it", () => {
    const paths = ["a", "b", "c"];
    assert.deepEqual(names(paths.map((path) => file(path, { megabytes: 8, imports: paths }))), [paths]);
  });

  it("keeps the files that those import in turn", () => {
    const files = [file("db"), file("app", { imports: ["db"] }), file("test", { imports: ["app"], isTest: true })];
    assert.deepEqual(names(files).at(-1), ["(app)", "(db)", "test"]);
  });
});
