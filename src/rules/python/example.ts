import type { Example } from "../framework";

/** An example in which `around` puts a statement into a handler, where `input` is what the client sent. */
export function commandExample(imports: string[], input: string, around: (statement: string) => string): Example {
  return {
    rule: "command-injection",
    setup: ["import subprocess", ...imports].join("\n"),
    vulnerable: around(`subprocess.run("du -s " + ${input}, shell=True)`),
    safe: around(`subprocess.run(["du", "-s", "--", ${input}])`),
  };
}
