// docs/checks, made from the checks and their examples.
import { format } from "prettier";
import { type CheckInfo, ruleOf } from "../src/checks/check";
import { CHECKS } from "../src/checks/bugs";
import type { Language } from "../src/languages";
import { brokenCall } from "../src/checks/signatures";
import { compareText } from "../src/core/text";
import { EXAMPLES } from "../test/unit/checks/examples";
import type { Example } from "../test/unit/checks/examples/example";

const MAX_EXAMPLE_LINES = 12;
const LANGUAGE_TITLES = {
  javascript: "JavaScript",
  python: "Python",
  java: "Java",
  go: "Go",
  php: "PHP",
  csharp: "C#",
  ruby: "Ruby",
};

/** By file name. */
export async function checkPages(): Promise<Record<string, string>> {
  const checks = [...CHECKS, brokenCall].sort((a, b) => compareText(ruleOf(a), ruleOf(b)));
  const pages = [["README.md", indexOf(checks)], ...checks.map((check) => [`${check.name}.md`, pageOf(check)])];
  const tidy = (text: string) => format(text, { parser: "markdown", embeddedLanguageFormatting: "off" });
  return Object.fromEntries(await Promise.all(pages.map(async ([name, text]) => [name, await tidy(text)])));
}

function indexOf(checks: CheckInfo[]): string {
  const rows = checks.map((check) => `| [${ruleOf(check)}](${check.name}.md) | ${check.severity} | ${check.title} |`);
  return `# Review checks

A review runs these checks on JavaScript, TypeScript, Python, Java, Go, PHP, C# and Ruby, with or without a model.
They report what the code alone shows, and stay silent in a function that has a syntax error. Most read one file;
those about names, methods and results also follow imports and declared types.
[The benchmark](../benchmarks.md#findings-made-by-code-on-good-code) says how often they are right.

| Rule | Severity | Finding |
| --- | --- | --- |
${rows.join("\n")}

## Adding a check

1. Write it in \`src/checks/bugs/\` and list it in \`index.ts\` there. A check works on kinds of node, such as
   \`if\` or \`call\`, which each \`src/languages/NAME/description.ts\` maps to its grammar.
   What only other files can tell is a \`premise\` of the finding, which the program model then confirms.
2. Give it reported and accepted examples in \`test/unit/checks/examples/\`. They run as tests.
3. Run \`npm run generate\`, which writes these pages.
`;
}

function pageOf(check: CheckInfo): string {
  const languages = (check.languages ?? (Object.keys(LANGUAGE_TITLES) as Language[])).flatMap((language) =>
    language === "javascript" && !check.skipsTypeScript ? ["JavaScript", "TypeScript"] : LANGUAGE_TITLES[language],
  );
  const { reported = [], accepted = [] } = EXAMPLES[check.name] ?? {};
  const section = (heading: string, examples: Example[]) =>
    examples.length > 0 ? [`## ${heading}`, ...examples.map(shown)] : [];
  return [
    `# ${check.title}`,
    `\`${ruleOf(check)}\`, ${check.severity} severity. For ${languages.join(", ")}.${check.skipsTests ? " Not run on test files." : ""}`,
    check.description,
    check.advice,
    ...section("Reported", reported),
    ...section("Not reported", accepted),
  ].join("\n\n");
}

function shown([extension, code, replacement]: Example): string {
  const lines = code.replace(/[«»]/g, "").split("\n");
  const kept =
    lines.length > MAX_EXAMPLE_LINES
      ? [...lines.slice(0, 3), `    ... ${lines.length - 4} more lines`, lines.at(-1)]
      : lines;
  const fix = replacement ? `\n\nThe fix replaces \`${code.split(/[«»]/)[1]}\` with \`${replacement}\`.` : "";
  return `\`\`\`${extension}\n${kept.join("\n")}\n\`\`\`${fix}`;
}
