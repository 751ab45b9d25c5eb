import assert from "node:assert/strict";
import { changesIn } from "../../../src/agent/changesIn";

describe("the changes that a chat request names", () => {
  const cases = {
    changes: "uncommitted",
    uncommitted: "uncommitted",
    unstaged: "uncommitted",
    "Review my unstaged changes": "uncommitted",
    Staged: "staged",
    "staged src/api": "staged",
    "changes src/main.rs": "uncommitted",
    "changes main": "main",
    "changes since release/2.1": "release/2.1",
    "since feature-x": "feature-x",
    main: "main",
    "HEAD~2": "HEAD~2",
    "origin/main...HEAD": "origin/main...HEAD",
    "v1.2...topic src": "v1.2...topic",
    "9f1898d": "9f1898d",
    "Any bugs in my changes?": "uncommitted",
    "is what I just staged safe?": "staged",
    "Review this branch against develop.": "develop",
    "main.rs": undefined,
    "main/app.py": undefined,
    "main loop of the worker": undefined,
    "What are the changes in Python 3.12?": undefined,
    "how do I protect against XSS?": undefined,
    "is the staged rollout plan sound?": undefined,
  };
  for (const [request, expected] of Object.entries(cases)) {
    it(JSON.stringify(request), () => assert.equal(changesIn(request)?.changes, expected));
  }
});
