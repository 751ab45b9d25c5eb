import assert from "node:assert/strict";
import { isTestCode } from "../../../src/checks/testCode";

describe("what a review takes for a test", () => {
  const cases = {
    "test/cart.js": true,
    "cypress/cart.js": true,
    "app/conftest.py": true,
    "src/CartTest.java": true,
    "examples/shop/cart.test.js": true,
    "examples/shop/cart.js": false,
    "src/Cart.stories.tsx": false,
    "src/contest.js": false,
  };
  for (const [path, expected] of Object.entries(cases)) it(path, () => assert.equal(isTestCode(path), expected));
});
