import { checkFiles } from "../project";

describe("a tool that a model calls", () => {
  it("is reported for a command that it builds, and not for one that it exists to run", () =>
    checkFiles({
      "tools.js": `const { execSync } = require("child_process");
const { readFileSync } = require("fs");
server.tool("shell", schema, ({ command }) => execSync(command));
server.tool("usage", schema, ({ folder }) => execSync("du " + folder)); // ! command-injection
server.tool("read", schema, ({ file }) => readFileSync(file)); // ! path-traversal`,
    }));
});
