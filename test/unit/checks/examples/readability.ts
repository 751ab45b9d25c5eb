import type { Examples } from "./example";

const repeat = (times: number, line: (n: number) => string) =>
  Array.from({ length: times }, (_, n) => line(n)).join("\n");

export const READABILITY: Record<string, Examples> = {
  "long-function": {
    reported: [["py", `def «migrate»():\n${repeat(201, (n) => `    step(${n})`)}`]],
    accepted: [["py", `def table():\n    return [\n${repeat(201, (n) => `        ${n},`)}\n    ]`]],
  },
  "deep-nesting": {
    reported: [
      ["js", "function run() {\n  if (a) for (b of c) if (d) while (e()) if (f) for (g of h)\n    «if (i) work();»\n}"],
    ],
    accepted: [
      ["js", `function run(n) {\n  if (n < 0) fail();\n${repeat(7, (n) => `  else if (n === ${n}) step(${n});`)}\n}`],
    ],
  },
};
