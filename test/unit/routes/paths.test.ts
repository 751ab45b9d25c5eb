import assert from "node:assert/strict";
import { fullPath } from "../../../src/routes/paths";
import { HOLE } from "../../../src/rules/vocabulary";

describe("a route's path", () => {
  const cases: [string[], string][] = [
    [[], "/"],
    [["api/", "/notes/"], "/api/notes"],
    [["/:user/:id(\\d+)?"], "/{user}/{id}"],
    [["/:from-:to"], "/{from}-{to}"],
    [["/<int:id>/<name>/<any(a, b):kind>"], "/{id}/{name}/{kind}"],
    [["/{id:[0-9]{1,3}}/{page?}/{*rest}/{path...}"], "/{id}/{page}/{rest}/{path}"],
    [["^notes/(?P<id>(\\d)+)/$"], "/notes/{id}"],
    [["/files/*name", "*"], "/files/{name}/*"],
    [["/notes:search/{id}:undo"], "/notes:search/{id}:undo"],
    [["/notes{/:id}"], "/notes/{id}"],
    [["/notes[/{year:[0-9]+}[/{month}]]"], "/notes/{year}/{month}"],
    [["/<id:int>/<name:re:[a-z]+>"], "/{id}/{name}"],
    [[HOLE, "notes"], "/{?}/notes"],
  ];
  for (const [pieces, path] of cases) it(`is ${path}`, () => assert.equal(fullPath(...pieces), path));
});
