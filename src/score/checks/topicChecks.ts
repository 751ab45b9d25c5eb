import type { Span } from "../../core/document";
import type { ScoredFile } from "../file/scoredFile";
import { plainTitle, type BodySection } from "../file/sections";
import { blank, countWords, overlaps } from "../file/spans";
import { type ScoreCheck, type Fault, SOURCES } from "./check";
import { type Topic, TOPICS } from "./topics";

const WORDS_PER_MENTION = 150;
const MOST_MENTIONS_NEEDED = 4;
const WEIGHT_OF_HINT = 0.5;

export const topicChecks: ScoreCheck[] = TOPICS.map((topic) => ({
  ...topic,
  about: `${topic.about} A link to a file that is named for it counts as a section. A heading for it with nothing underneath is a fault in every mode below. With no section for it, a text needs one mention for every ${WORDS_PER_MENTION} words, up to ${MOST_MENTIONS_NEEDED}; fewer are of low severity.`,
  source: SOURCES.own,
  needsEnglish: true,
  find: (file) => findLack(topic, file),
}));

/** Whether an empty section is reported as a missing topic. */
export function isAboutTopic(section: BodySection, file: ScoredFile): boolean {
  return file.isEnglish && TOPICS.some(({ titles, categories }) => categories[file.mode] && titles.test(section.title));
}

function findLack(topic: Topic, file: ScoredFile): Fault[] {
  const severity = topic.weighsMore?.(file) ? "medium" : undefined;
  const titled = file.sections.filter((section) => topic.titles.test(section.title) && !namesTheWhole(section, file));
  const empty = titled.find(({ isEmpty, kind }) => isEmpty && kind !== "label");
  if (empty) return [{ span: empty, severity, explanation: "The section has a title, and nothing under it." }];
  const filled = titled.filter(({ isEmpty }) => !isEmpty);
  if (!topic.isExpected(file) || file.wordCount === 0 || filled.some((section) => standsAlone(section, file)))
    return [];
  if (linksToTopic(topic, file)) return [];

  const { isSettled, mentions, hints = [] } = topic.evidenceIn(blank(file.prose, file.headings), file);
  const related = file.sections.filter(({ title, kind }) => kind !== "label" && topic.relatedTitles?.test(title));
  if (isSettled || related.some(({ content }) => mentions.some((mention) => overlaps(mention, content)))) return [];

  const linesOf = (spans: Span[]) => new Set(spans.map(({ start }) => file.document.lineAt(start))).size;
  const mentioning = linesOf([...mentions, ...filled]);
  const weight = mentioning + (linesOf([...mentions, ...filled, ...hints]) - mentioning) * WEIGHT_OF_HINT;
  const needed = Math.min(Math.ceil(file.wordCount / WORDS_PER_MENTION), MOST_MENTIONS_NEEDED);
  // Words cannot prove that a text never covers a topic, so the finding speaks only of sections.
  return weight >= needed ? [] : [{ severity: weight > 0 ? "low" : severity, explanation: topic.lack }];
}

/** "# Verify agent actions" is what the file is called, and no part of it. */
function namesTheWhole({ start, isEmpty }: BodySection, { headings: [first, ...others] }: ScoredFile): boolean {
  return !isEmpty && start === first?.start && others.length > 0 && others.every(({ level }) => level > first.level);
}

/** A file such as `references/output-formats.md` is a section that is kept apart. */
function linksToTopic({ titles }: Topic, { followedLinks }: ScoredFile): boolean {
  return followedLinks.some(({ leads, target }) => {
    const names = target.replace(/\.\w+(#.*)?$/, "").split("/");
    return (
      leads === "toFile" &&
      !/\.(py|sh|[cm]?[jt]s|ps1)$/.test(target) &&
      names.some((name) => titles.test(plainTitle(name)))
    );
  });
}

/** A short label on a line of its own heads a section, and so does "Format: …". "- **Validation**: use schemas" is only an item in a list. */
function standsAlone({ kind, title, start, end }: BodySection, { document }: ScoredFile): boolean {
  if (kind !== "label") return true;
  const isItem = /^\s*([-*+]|\d+\.) /.test(document.text.slice(start, end));
  return (
    !isItem && (title.endsWith("format") || (countWords(title) < 4 && end >= document.lineEnd(document.lineAt(start))))
  );
}
