import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { checkPages } from "./generateCheckDocs";
import { generatedFiles } from "./generateRuleDocs";
import { scorePages } from "./generateScoreDocs";
import { withGeneratedParts, withSettingsTable } from "./manifest";

const GENERATED_FOLDERS = ["docs/checks", "docs/rules", "docs/score-checks"];

async function main(): Promise<void> {
  const read = (path: string) => readFileSync(path, "utf8");
  const checks = Object.entries(await checkPages()).map(([name, text]) => [`docs/checks/${name}`, text]);
  const files: Record<string, string> = {
    "package.json": `${JSON.stringify(withGeneratedParts(JSON.parse(read("package.json"))), null, 2)}\n`,
    "docs/settings.md": withSettingsTable(read("docs/settings.md")),
    ...Object.fromEntries(checks),
    ...generatedFiles(),
    ...scorePages(),
  };
  for (const folder of GENERATED_FOLDERS) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  }
  for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
}

void main();
