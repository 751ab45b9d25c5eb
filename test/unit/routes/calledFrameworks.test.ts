import { CALLED_ROUTING } from "../../../src/rules/routing/calls";
import { checkEndpoints } from "./endpoints";

describe("the examples of frameworks whose routes are made by calls", () => {
  for (const { name, examples } of Object.values(CALLED_ROUTING).flat()) {
    for (const { files, routes } of examples) it(name, () => checkEndpoints(files, routes));
  }
});
