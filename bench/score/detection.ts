import { GRADES } from "../../src/findings/levels";
import { percent, printTable } from "../print";
import type { CorpusFile } from "./corpus";
import { type Damage, DAMAGES } from "./damage";
import type { Card, Grader } from "./graders";

export interface Case {
  file: CorpusFile;
  damage: Damage;
  text: string;
}

// Standing guidance has no result, example or check of its own, so no category asks for one there.
const STANDING_GUIDANCE = /(instructions|AGENTS|CLAUDE)\.md$/;

/** A sound file is one that loads, and that has the thing to be damaged. */
export function damagedCases(files: readonly CorpusFile[], namePattern: string): Case[] {
  return DAMAGES.filter(({ name }) => name.match(namePattern)).flatMap((damage) =>
    files.flatMap((file) => {
      const isAskedFor = !damage.name.includes("heading") || !STANDING_GUIDANCE.test(file.path);
      const isSound = file.report.overallGrade !== "F" && file.mode in damage.categories && isAskedFor;
      const text = isSound ? damage.apply(file.text) : undefined;
      return text && text !== file.text ? [{ file, damage, text }] : [];
    }),
  );
}

/** A slow model gets the shortest files of each kind. */
export function shortestOfEachKind(cases: readonly Case[], amount: number): Case[] {
  const byLength = cases.toSorted((a, b) => a.file.text.length - b.file.text.length);
  return DAMAGES.flatMap((damage) => byLength.filter((it) => it.damage === damage).slice(0, amount));
}

export async function printDetection(cases: Case[], graders: Record<string, Grader>, listsMisses: boolean) {
  const columns: Outcome[][] = [];
  for (const grader of Object.values(graders)) columns.push(await outcomesOf(cases, grader));
  const row = (name: string, isIn: (damage: Damage) => boolean) => {
    const cells = columns.flatMap((outcomes) => {
      const own = outcomes.filter(({ damage }) => isIn(damage));
      const share = (part: Outcome[]) => `${part.length} (${percent(part.length / own.length)})`;
      return [share(own.filter((it) => it.isNoticed)), share(own.filter((it) => it.hasRisen))];
    });
    return [name, cases.filter(({ damage }) => isIn(damage)).length, ...cells];
  };
  printTable(
    ["Damage", "Cases", ...Object.keys(graders).flatMap((name) => [`${name}: noticed`, "grade rose"])],
    [
      ...[...new Set(cases.map(({ damage }) => damage))].map((damage) => row(damage.name, (other) => other === damage)),
      row("all but contradictions", ({ name }) => !name.startsWith("contradiction")),
    ],
  );
  for (const [index, name] of Object.keys(graders).entries()) {
    const outcomes = columns[index] ?? [];
    console.log(
      `${name}: no grade for one of the two versions in ${outcomes.filter((it) => !it.isGraded).length} cases.`,
    );
    for (const { damage, file } of outcomes.filter((it) => listsMisses && !it.isNoticed)) {
      console.log(`  missed ${damage.name}: ${file.path}`);
    }
  }
}

interface Outcome extends Case {
  isGraded: boolean;
  isNoticed: boolean;
  hasRisen: boolean;
}

async function outcomesOf(cases: Case[], grader: Grader): Promise<Outcome[]> {
  const originals = new Map<CorpusFile, Card | undefined>();
  const outcomes: Outcome[] = [];
  // Files of one mode go together, so that Ollama reuses their system prompt.
  const order = ({ file }: Case) => file.mode + file.path;
  for (const it of cases.toSorted((a, b) => order(a).localeCompare(order(b)))) {
    const { file, damage, text } = it;
    if (!originals.has(file)) originals.set(file, await grader(file, file.text));
    const [before, after] = [originals.get(file), await grader(file, text)];
    const category = damage.categories[file.mode] ?? "";
    const amount = (card: Card, kind: string) => card.findings[category]?.filter((other) => other === kind).length ?? 0;
    if (!before?.grade || !after?.grade) outcomes.push({ ...it, isGraded: false, isNoticed: false, hasRisen: false });
    else {
      const isNoticed = (after.findings[category] ?? []).some((kind) => amount(after, kind) > amount(before, kind));
      const hasRisen = GRADES.indexOf(after.grade) < GRADES.indexOf(before.grade);
      outcomes.push({ ...it, isGraded: true, isNoticed, hasRisen });
    }
  }
  return outcomes;
}
