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

  it("gets only what its schema allows, and is started again for a laxer one", () =>
    checkFiles({
      "tools.js": `const { execSync } = require("child_process");
const { z } = require("zod");
const usage = ({ unit }) => execSync("du -" + unit);
const list = ({ unit }) => execSync("ls -" + unit); // ! command-injection
server.tool("usage", { unit: z.enum(["k", "m"]) }, usage);
server.tool("list", { unit: z.enum(["k", "m"]) }, list);
server.tool("listAny", { unit: z.string() }, list);`,
    }));
});
