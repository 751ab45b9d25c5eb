import type { Example } from "../framework";

/** An example in which `around` puts a statement into a handler, where `input` is what the client sent. */
export function commandExample(imports: string[], input: string, around: (statement: string) => string): Example {
  return {
    rule: "command-injection",
    file: "app.ts",
    setup: ['import { execFileSync, execSync } from "node:child_process";', ...imports].join("\n"),
    vulnerable: around(`execSync(\`du -s \${${input}}\`);`),
    safe: around(`execFileSync("du", ["-s", "--", ${input}]);`),
  };
}
