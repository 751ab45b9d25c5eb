import assert from "node:assert/strict";
import { combineRoutes } from "../../../src/routes/combineRoutes";
import type { MappedRoute } from "../../../src/routes/route";

const declaredAt = { path: "notes.js", start: 10, end: 40 };
const route = (path: string, access: MappedRoute["access"]): MappedRoute => {
  return { method: "GET", path, access, declaredAt, handler: { ...declaredAt, start: 20 }, guards: [], group: "" };
};

describe("the routes of several parts", () => {
  it("leave out the copy whose mount was not seen", () => {
    const mounted = [route("/api/notes", "authenticated"), route("/notes", "public")];
    assert.deepEqual(combineRoutes([[route("/{?}/notes", "unknown")], mounted, mounted]), mounted);
  });

  it("take the copy whose access is known", () => {
    const known = [route("/notes", "public")];
    assert.deepEqual(combineRoutes([[route("/notes", "unknown")], known]), known);
  });
});
