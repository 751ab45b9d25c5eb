// Runs Semgrep with the security rules of a corpus's languages, and keeps its output for later runs.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { dialectOf } from "../../src/languages";
import type { Document } from "../../src/core/document";
import type { Alarm } from "./scan";

export interface Semgrep {
  program: string;
  /** A checkout of semgrep/semgrep-rules. */
  rules: string;
}

const CACHE = join(tmpdir(), "assay-bench-semgrep");
/** A language with a smaller share of the parsed files gets no rules. */
const MIN_SHARE = 0.05;

export function semgrepAlarms(semgrep: Semgrep, folder: string, documents: readonly Document[]): Alarm[] {
  if (!existsSync(outputOf(folder))) runSemgrep(semgrep, folder, documents);
  return JSON.parse(readFileSync(outputOf(folder), "utf8")).results.map(({ check_id, path, start, end, extra }) => ({
    rule: check_id.split(".").at(-1),
    cwes: [extra.metadata.cwe ?? []].flat().map((cwe) => Number(/\d+/.exec(cwe)?.[0])),
    path,
    line: start.line,
    endLine: end.line,
    isMediumOrAbove: !["INFO", "LOW"].includes(extra.severity),
  }));
}

/** Left to itself, Semgrep passes over tests, which Assay reads. */
export const WITH_TESTS = "--x-ignore-semgrepignore-files";

export function runSemgrep(
  { program, rules }: Semgrep,
  folder: string,
  documents: readonly Document[],
  ...more: string[]
) {
  const configs = ruleFolders(documents).flatMap((name) => ["--config", securityRules(rules, name)]);
  const flags = "--json --quiet --jobs 2 --no-git-ignore --metrics off --disable-version-check".split(" ");
  const output = outputOf([folder, ...more].join(" "));
  const startedAt = performance.now();
  execFileSync(program, ["scan", ...configs, ...flags, ...more, "--output", output, "."], {
    cwd: folder,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const seconds = (performance.now() - startedAt) / 1000;
  return { seconds, files: JSON.parse(readFileSync(output, "utf8")).paths.scanned.length };
}

function outputOf(folder: string): string {
  return join(CACHE, `${resolve(folder).replace(/\W+/g, "-")}.json`);
}

function ruleFolders(documents: readonly Document[]): string[] {
  const languages = documents.flatMap((document) => dialectOf(document)?.language ?? []);
  return [...new Set(languages)]
    .filter((language) => languages.filter((other) => other === language).length >= MIN_SHARE * languages.length)
    .flatMap((language) => (language === "javascript" ? [language, "typescript"] : [language]));
}

function securityRules(rules: string, language: string): string {
  const copy = join(CACHE, basename(rules), language);
  const isKept = (path: string) =>
    statSync(path).isDirectory() ||
    (/(?<!\.test)\.ya?ml$/.test(path) && /category: ["']?security/.test(readFileSync(path, "utf8")));
  mkdirSync(CACHE, { recursive: true });
  if (!existsSync(copy)) cpSync(join(rules, language), copy, { recursive: true, filter: isKept });
  return copy;
}
