import assert from "node:assert/strict";
import { mock } from "node:test";
import { ProgressLine } from "../../../src/vscode/chat/progressLine";

describe("the line of progress in chat", () => {
  let shown, line;
  beforeEach(() => {
    mock.timers.enable({ apis: ["setTimeout"] });
    shown = [];
    line = new ProgressLine((message) => shown.push(message));
  });
  afterEach(() => mock.timers.reset());

  it("shows the first and the last step of a burst, and no step twice", () => {
    for (const message of ["one", "two", "three"]) line.set(message);
    mock.timers.tick(1000);
    line.set("three");
    mock.timers.tick(5000);
    assert.deepEqual(shown, ["one", "three"]);
  });

  it("shows no step late, after the answer has begun", () => {
    for (const message of ["one", "two"]) line.set(message);
    line.clear();
    mock.timers.tick(5000);
    assert.deepEqual(shown, ["one"]);
  });
});
