// docs/score-checks, made from the checks, their examples and the rubric.
import { fence, shorten } from "../src/core/text";
import { CHECKS, SET_CHECKS } from "../src/score/checks/catalog";
import type { CategoryByMode, ScoreCheck, ScoreExample, SetCheck } from "../src/score/checks/check";
import { type RubricQuestion, RUBRIC } from "../src/score/rubric";

const FOLDER = "docs/score-checks";
const NOTICE = "<!-- Written by `npm run generate` from src/score. -->";
const MAX_EXAMPLE_LENGTH = 400;

/** By path from the repository's root. */
export function scorePages(): Record<string, string> {
  const pages = [
    ["README", indexPage()],
    ...[...CHECKS, ...SET_CHECKS].map((check) => [check.id, checkPage(check)] as const),
    ...RUBRIC.map((question) => [question.id, questionPage(question)] as const),
  ] as const;
  return Object.fromEntries(
    pages.map(([name, parts]) => [`${FOLDER}/${name}.md`, `${[NOTICE, ...parts].join("\n\n")}\n`]),
  );
}

function indexPage(): string[] {
  const link = (id: string) => `[${id}](${id}.md)`;
  const checkTable = (checks: (ScoreCheck | SetCheck)[]) =>
    table(
      ["Id", "Finding", "Severity", "English only", "Source"],
      checks.map((it) => [link(it.id), it.title, it.severity, it.needsEnglish ? "yes" : "", it.source]),
    );
  return [
    "# Score checks",
    "Every finding of a [score](../score.md) carries one of these ids. A check's page says where its severity varies.",
    "## Checks by code",
    checkTable(CHECKS),
    "## Checks on a folder",
    checkTable(SET_CHECKS),
    "## Questions for the model",
    table(
      ["Id", "Question", "Severity", "Modes"],
      RUBRIC.map((it) => [link(it.id), it.question, it.severity, Object.keys(it.categories).join(", ")]),
    ),
  ];
}

function checkPage(check: ScoreCheck | SetCheck): string[] {
  return [
    `# ${check.title}`,
    `\`${check.id}\`, ${check.severity} severity.${check.needsEnglish ? " It runs on English text only." : ""}`,
    check.about,
    `**Fix:** ${check.advice}`,
    `**Source:** ${check.source}`,
    categoryTable(check.categories),
    "## Reported",
    ...check.faulty.flatMap(shown),
    "## Not reported",
    ...check.sound.flatMap(shown),
  ];
}

function questionPage({
  id,
  title,
  severity,
  question,
  categories,
  isAboutAbsence,
  needsOtherQuote,
}: RubricQuestion): string[] {
  const evidence = isAboutAbsence
    ? "A yes counts only when it holds for every part of the file."
    : `A yes counts only with ${needsOtherQuote ? "quotes of both places" : "a quote"} that Assay finds in the file.`;
  return [
    `# ${title}`,
    `\`${id}\`, ${severity} severity. The model is asked:`,
    `> ${question}`,
    `${evidence} The reason and the advice are the model's own.`,
    categoryTable(categories),
  ];
}

function shown({ files, metadata }: ScoreExample): string[] {
  return Object.entries(files).flatMap(([path, text], index) => [
    `${index > 0 ? "beside " : ""}\`${path}\`${metadata ? `, with the metadata \`${JSON.stringify(metadata)}\`` : ""}:`,
    fence(visible(shorten(text.trimEnd(), MAX_EXAMPLE_LENGTH))),
  ]);
}

/** A page must not hide characters, or set off a scanner for secrets. */
function visible(text: string): string {
  return text
    .replace(/\p{Cf}/gu, (character) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase()}>`)
    .replace(/(?<=_live_)\w+/g, "…");
}

function categoryTable(categories: CategoryByMode): string {
  return table(["Mode", "Category"], Object.entries(categories));
}

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
