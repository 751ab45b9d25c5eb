// securego/gosec keeps its samples as Go literals, each with the number of findings that its authors expect.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SyntaxNode } from "../../../src/languages/syntax";
import { parse } from "../../../src/host/workers/parser";
import type { Sample } from "./measure";

export const GOSEC_SAMPLES = "testutils/sample_types.go";

/** The numbers under which other tools report these rules' flaws, besides the one that gosec gives. */
const ALSO: Record<string, number[]> = {
  G106: [295],
  G107: [918],
  G108: [489],
  G111: [548],
  G124: [1004],
  G204: [94],
  G402: [327],
  G403: [327],
  G407: [327],
  G501: [328],
  G505: [328],
  G506: [328],
  G507: [328],
  G702: [94],
  G708: [79],
};

export async function gosecSamples(corpus: string): Promise<Sample[]> {
  const issues = readFileSync(join(corpus, "issue/issue.go"), "utf8");
  const samples: Sample[] = [];
  for (const file of readdirSync(join(corpus, "testutils")).filter((name) => /^g\d+_samples\.go$/.test(name))) {
    const rule = file.slice(0, 4).toUpperCase();
    const cwe = Number(new RegExp(`"${rule}": +"(\\d+)"`).exec(issues)?.[1]);
    const { root } = await parse("go", readFileSync(join(corpus, "testutils", file), "utf8"));
    for (const [position, entry] of sampleLiterals(root).entries()) {
      const [code, errors, config] = entry.children.map((part) => (part.field("value") ?? part).children[0]);
      // With other settings, a label says what gosec should do rather than what the code is.
      if (config?.text !== "gosec.NewConfig()") continue;
      const texts = code.field("body").children.map(({ children }) => stringOf(children[0]));
      samples.push({
        name: `${rule}-${position}`,
        group: `${rule} (CWE-${cwe})`,
        cwes: [cwe, ...(ALSO[rule] ?? [])],
        isFlawed: errors.text !== "0",
        files: Object.fromEntries(texts.map((text, part) => [`part${part}.go`, text])),
      });
    }
  }
  return samples;
}

function sampleLiterals(node: SyntaxNode): SyntaxNode[] {
  if (node.field("type")?.text !== "[]CodeSample") return node.children.flatMap(sampleLiterals);
  return node.field("body").children.map(({ children }) => children[0]);
}

function stringOf(node: SyntaxNode): string {
  if (node.type === "binary_expression") return node.children.map(stringOf).join("");
  return node.type === "raw_string_literal" ? node.text.slice(1, -1) : JSON.parse(node.text);
}
