// Flaws that real applications had, each with the commit that mended it. The list is model-labelled.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { counts } from "../../src/findings/grades";
import { findingsOf } from "../../src/findings/order";
import { measureIndexedScan } from "../measureScan";
import { percent, printTable } from "../print";
import FIXES from "./realFixes.json";

type Fix = (typeof FIXES)[number];
type Place = Fix["places"][number];

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/gm;

const git = (root: string, ...args: string[]) =>
  execFileSync("git", ["-C", root, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });

/** Puts a commit's files into the index and the folder, and leaves HEAD where it is. */
function lay(root: string, commit: string): void {
  git(root, "read-tree", commit);
  git(root, "clean", "-fdxq");
  // It goes on past a file whose content a partial checkout lacks.
  spawnSync("git", ["-C", root, "checkout-index", "--all", "--force", "--index"]);
}

function placeAfterFix(root: string, { fix }: Fix, place: Place): Place {
  const hunks = [...git(root, "diff", "-U0", `${fix}~1`, fix, "--", place.path).matchAll(HUNK)];
  const growthUpTo = (line: number) =>
    hunks.reduce(
      (sum, [, at, old = "1", now = "1"]) => (Number(at) <= line ? sum + Number(now) - Number(old) : sum),
      0,
    );
  const line = place.line + growthUpTo(place.line - 1);
  return { ...place, line, endLine: Math.max(line, place.endLine + growthUpTo(place.endLine)) };
}

function isReported({ envelope }: ReturnType<typeof measureIndexedScan>, { cwe }: Fix, places: Place[]): boolean {
  if (!envelope.ok) throw new Error(envelope.message);
  const isAtPlace = (step?: Place) =>
    places.some(({ path, line, endLine }) => step?.path === path && step.line <= endLine && line <= step.endLine);
  return findingsOf(envelope.data).some(
    (finding) =>
      counts(finding) && cwe.includes(finding.cwe) && [finding.location, ...(finding.trace ?? [])].some(isAtPlace),
  );
}

function measureFix(root: string, home: string, entry: Fix) {
  const scan = (...options: string[]) => measureIndexedScan(root, home, "--timeout=600", ...options);
  git(root, "update-ref", "--no-deref", "HEAD", entry.fix);
  lay(root, `${entry.fix}~1`);
  const isFound = isReported(scan(), entry, entry.places);
  // A change can show that a guard was taken away, but no flow that a whole scan misses.
  const mayBeReported = isFound || entry.kind === "access";
  const isReportedUndone = mayBeReported && isReported(scan("--changes=HEAD"), entry, entry.places);
  if (!isFound) return { isFound, isGone: false, isReportedUndone };
  lay(root, entry.fix);
  const places = entry.places.map((place) => placeAfterFix(root, entry, place));
  return { isFound, isGone: !isReported(scan(), entry, places), isReportedUndone };
}

/** A checkout is known by its folder's name, and needs its history. */
export function measureRealFixes(checkouts: string[], kind: string): void {
  const rows = checkouts.map((checkout) => {
    const name = basename(resolve(checkout));
    const scratch = mkdtempSync(join(tmpdir(), "assay-fixes-"));
    try {
      const root = join(scratch, name);
      git(scratch, "clone", "--quiet", "--shared", "--no-checkout", resolve(checkout), root);
      const results = FIXES.filter((fix) => basename(fix.repo) === name && fix.kind === kind).map((entry) => {
        const result = measureFix(root, scratch, entry);
        console.error(`${name} ${entry.fix.slice(0, 10)} ${JSON.stringify(result)}`);
        return result;
      });
      const totals = (["isFound", "isGone", "isReportedUndone"] as const).map(
        (key) => results.filter((each) => each[key]).length,
      );
      return { name, figures: [results.length, ...totals] };
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
  const [all, ...sums] = [0, 1, 2, 3].map((column) => rows.reduce((sum, { figures }) => sum + figures[column], 0));
  printTable(
    ["Application", "Flaws", "Found", "Gone after the fix", "Reported when undone"],
    [
      ...rows.map(({ name, figures }) => [name, ...figures]),
      ["All", all, ...sums.map((sum) => `${sum} (${percent(sum / all)})`)],
    ],
  );
}
