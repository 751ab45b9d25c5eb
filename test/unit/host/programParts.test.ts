import assert from "node:assert/strict";
import { partsOf } from "../../../src/host/programParts";

function file(path, { megabytes = 0, imports = [], isTest = false } = {}): any {
  const links = imports.map((imported) => [imported, imported]);
  return { path, language: "python", size: megabytes * 1e6, links, isTest, isTarget: true };
}

const names = (files) =>
  partsOf(files).map((part) => part.files.map(({ path, isTarget }) => (isTarget ? path : `(${path})`)));

describe("cutting a program into parts", () => {
  it("puts tests apart, with what they import but do not report on", () => {
    const files = [file("app", { megabytes: 1 }), file("test", { megabytes: 1, imports: ["app"], isTest: true })];
    assert.deepEqual(names(files), [["(app)", "test"], ["app"]]);
  });

  it("keeps the files that those import in turn", () => {
    const files = [file("db"), file("app", { imports: ["db"] }), file("test", { imports: ["app"], isTest: true })];
    assert.deepEqual(names(files).at(-1), ["(db)", "(app)", "test"]);
  });
});
