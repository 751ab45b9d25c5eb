// npm run bench:security -- [options] CORPUS...    docs/benchmarks.md says what is measured.
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { labelFileOf, measureLabelledApp } from "./labelledApp";
import { measureLanguageFeatures, SUITES } from "./languageFeatures";
import { measureNoise } from "./noise";
import { EXPECTED_RESULTS, measureOwaspBenchmark } from "./owaspBenchmark";
import { printPrecision, writeSample } from "./precision";
import { measureRealFixes } from "./realFixes";
import { measureRoutes } from "./routes";
import { GOSEC_SAMPLES, gosecSamples } from "./samples/gosec";
import { measureSamples } from "./samples/measure";
import { SECURITY_CODE_SCAN_TESTS, securityCodeScanSamples } from "./samples/securityCodeScan";
import { scanFolder } from "./scan";
import { semgrepAlarms } from "./semgrep";
import { measureSpeed } from "./speed";

const USAGE = `Usage: npm run bench:security -- [options] CORPUS...
  --semgrep-rules DIR   compare with Semgrep, given a checkout of semgrep/semgrep-rules
  --semgrep PROGRAM     where Semgrep is, if not on the PATH
  --speed               also time a whole scan, bare parsing and Semgrep
  --language NAME       of the engine-feature benchmark, run only this language
  --real-fixes          instead, measure the flaws that these applications once had
  --sample FILE         instead, write a random sample of the findings, to be labelled
  --access              with one of those two, take the missing access checks and not the other flaws
  --routes              instead, compare the route map with these applications' labelled routes
  --labels FILE         with no corpus, print how many of a labelled sample are worth fixing
  --verbose             list each miss and false alarm`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    "semgrep-rules": { type: "string" },
    semgrep: { type: "string", default: "semgrep" },
    speed: { type: "boolean", default: false },
    language: { type: "string" },
    "real-fixes": { type: "boolean", default: false },
    access: { type: "boolean", default: false },
    routes: { type: "boolean", default: false },
    sample: { type: "string" },
    labels: { type: "string" },
    verbose: { type: "boolean", default: false },
  },
});
const semgrep = values["semgrep-rules"] && { program: values.semgrep, rules: resolve(values["semgrep-rules"]) };

/** By a path that only that corpus has. */
const SAMPLE_READERS = { [GOSEC_SAMPLES]: gosecSamples, [SECURITY_CODE_SCAN_TESTS]: securityCodeScanSamples };

async function measure(corpus: string): Promise<void> {
  console.log(`\n## ${basename(resolve(corpus))}\n`);
  if (existsSync(join(corpus, SUITES.java)))
    return measureLanguageFeatures(corpus, values.language, semgrep || undefined, values.verbose);
  const readSamples = Object.entries(SAMPLE_READERS).find(([mark]) => existsSync(join(corpus, mark)))?.[1];
  if (readSamples) return measureSamples(corpus, await readSamples(corpus), semgrep || undefined, values.verbose);
  const isOwaspBenchmark = existsSync(join(corpus, EXPECTED_RESULTS));
  const folder = isOwaspBenchmark ? join(corpus, "src/main") : corpus;
  const scan = await scanFolder(folder);
  if (values.speed) await measureSpeed(folder, scan.documents, semgrep);
  if (semgrep) scan.alarms.Semgrep = semgrepAlarms(semgrep, folder, scan.documents);
  if (isOwaspBenchmark) measureOwaspBenchmark(corpus, scan, values.verbose);
  else if (existsSync(labelFileOf(corpus))) measureLabelledApp(corpus, scan, values.verbose);
  else measureNoise(scan, values.verbose);
}

async function main(): Promise<void> {
  if (values.labels) return printPrecision(values.labels);
  if (positionals.length === 0 || !positionals.every((corpus) => existsSync(corpus))) {
    console.error(USAGE);
    process.exit(2);
  }
  const kind = values.access ? "access" : "flow";
  if (values.sample) return writeSample(positionals, values.sample, kind);
  if (values["real-fixes"]) return measureRealFixes(positionals, kind);
  if (values.routes) return measureRoutes(positionals, values.verbose);
  for (const corpus of positionals) await measure(corpus);
}

void main();
