import type { RuleId } from "../catalog";
import type { Example } from "../framework";

/** Makes examples whose two versions are the body of a function with these parameters. */
export function examplesIn(signature: string, ...usualImports: string[]) {
  return (rule: RuleId, imports: string[], vulnerable: string, safe: string): Example => {
    const inFunction = (body: string): string => `func ${signature} {\n${body.replace(/^/gm, "\t")}\n}\n`;
    const paths = [...usualImports, ...imports].sort().map((path) => `import "${path}"`);
    const setup = ["package main", "", ...paths].join("\n");
    return { rule, setup, vulnerable: inFunction(vulnerable), safe: inFunction(safe) };
  };
}

export const handlerExample = examplesIn("handle(w http.ResponseWriter, r *http.Request)", "net/http");
export const functionExample = examplesIn("run()");
