// alipay/ant-application-security-testing-benchmark: pairs of cases that differ in one feature of a language.
// A name that ends in _T has a flow and one that ends in _F has none, as its authors labelled them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FRONT_ENDS } from "../../src/languages";
import { parseProjectFile } from "../../src/host/projectFile";
import { percent, printTable } from "../print";
import { analyzeFolder } from "./scan";
import { semgrepAlarms, type Semgrep } from "./semgrep";
import { names } from "./weaknesses";

/** Those of a language with no front end are left out. */
export const SUITES = {
  javascript: "sast-js",
  python: "sast-python3",
  java: "sast-java",
  go: "sast-go",
  php: "sast-php",
};

const CASE = /^(.*?_\d+_([TF]))(?![a-zA-Z])/;

export async function measureLanguageFeatures(
  folder: string,
  only: string | undefined,
  semgrep: Semgrep | undefined,
  isVerbose: boolean,
): Promise<void> {
  const project = parseProjectFile(readFileSync(join(__dirname, "languageFeatures.config.json"), "utf8"));
  const rows = [];
  for (const [language, suite] of Object.entries(SUITES)) {
    if (!(language in FRONT_ENDS) || (only && language !== only)) continue;
    const { documents, drafts } = await analyzeFolder(join(folder, suite), { project, eachSource: true });
    const caseOf = (path: string) => CASE.exec(path)?.[1];
    const flows = drafts.filter(({ cwe, explanation }) => cwe === 78 && explanation.startsWith("Input"));
    const reported = new Set(flows.flatMap(({ trace }) => trace.map(({ path }) => caseOf(path))));
    const cases = [...new Set(documents.flatMap(({ path }) => caseOf(path) ?? []))];
    const tally = (found: Set<string>, label: string) => {
      const chosen = cases.filter((name) => name.endsWith(label));
      const hits = chosen.filter((name) => found.has(name)).length;
      return `${hits} of ${chosen.length} (${percent(hits / chosen.length)})`;
    };
    rows.push(["Assay", language, 78, tally(reported, "T"), tally(reported, "F")]);
    if (semgrep) {
      // It is told of no artificial source or sink. Some of its rules file a command's injection under CWE-94.
      const alarms = semgrepAlarms(semgrep, join(folder, suite), documents);
      const found = new Set(
        alarms.flatMap(({ cwes, path }) => (names(cwes, 78) || names(cwes, 94) ? caseOf(path) : [])),
      );
      rows.push(["Semgrep", language, 78, tally(found, "T"), tally(found, "F")]);
    }
    for (const name of isVerbose ? cases : []) {
      if (name.endsWith("T") !== reported.has(name))
        console.log(`${name.endsWith("T") ? "missed" : "false alarm"}: ${suite}/${name}`);
    }
  }
  printTable(["Tool", "Language", "CWE", "Flaws found", "False alarms"], rows);
}
