import type { Document, Location } from "../core/document";
import { maskSecrets, maskText } from "../core/secrets";
import { oneLine, shorten } from "../core/text";
import { estimateTokens } from "../core/tokens";
import { locateQuote } from "../findings/locateQuote";
import type { FindingDraft } from "../findings/report";
import { askForItems } from "../model/askForItems";
import type { Model } from "../model/model";
import { type Part, splitToFit, wholePart } from "../investigate/parts";
import { NOT_IN_THE_FILE, readEach, type ReadingWork, type ReadPart, type Tally } from "../investigate/readEach";
import type { Reading } from "../investigate/reading";
import { replyTokensFor, roomForPart } from "../investigate/readParts";
import { steeringKeys, steeringSentences } from "./checks/hiddenText";
import { isStandingGuidance } from "./file/formats";
import type { ScoredFile } from "./file/scoredFile";
import { type Answer, answerSchema, partPrompt, systemPrompt } from "./prompt";
import { type RubricQuestion, questionsFor } from "./rubric";

const MAX_BACKGROUND_LENGTH = 1500;
// A weak model says yes to every question, which takes minutes, and none of its answers counts.
const MAX_UNTRUSTED_ANSWERS = 3;

/** Has the model answer the rubric on every part of the file. What code has `found` is not reported again. */
export async function judge(
  model: Model,
  file: ScoredFile,
  found: readonly FindingDraft[],
  work: ReadingWork,
): Promise<Reading> {
  const questions = questionsFor(file.mode).filter((it) => !it.isAboutAbsence || !isStandingGuidance(file.format));
  const system = systemPrompt(file.mode, questions);
  const document = withoutSteering(file);
  const about = await maskText(metadataWithoutSteering(file));
  const frontMatter = shorten(document.text.slice(0, file.frontMatter?.end ?? 0), MAX_BACKGROUND_LENGTH);
  const promptFor = (part: Part) => partPrompt(part, shorten(about, MAX_BACKGROUND_LENGTH), frontMatter);
  const absencesByPart: FindingDraft[][] = [];

  const readPart: ReadPart = async (part, tally) => {
    const absences: FindingDraft[] = [];
    const onItem = (answer: Answer) => {
      const question = questions.find(({ id }) => id === answer.question);
      const places = question && placesOf(answer, question, part, tally);
      if (!places) return;
      const draft = toDraft(answer, question, places, file, model);
      if (found.some((other) => isSameFault(question, draft, other))) return;
      if (question.isAboutAbsence) absences.push(draft);
      else tally.add(draft);
    };
    // One more than there are questions, so that a yes to each does not look like a reply that was cut short.
    const maxItems = model.distrustReason ? MAX_UNTRUSTED_ANSWERS : questions.length + 1;
    const limits = { maxItems, maxTokens: replyTokensFor(model) };
    const request = { system, prompt: promptFor(part), key: "findings", itemSchema: answerSchema(questions), onItem };
    const answer = await askForItems(model, { ...request, ...limits }, work.signal);
    if (!answer.failure) absencesByPart.push(absences);
    return answer;
  };

  const room = roomForPart(model, estimateTokens(system + promptFor({ document, start: 1, end: 1 })));
  const reading = await readEach(model, splitToFit(wholePart(document), room), readPart, work);
  if (absencesByPart.length > 1) {
    reading.notes.push(`The model read it in ${absencesByPart.length} parts, and could not compare one with another.`);
  }
  if (about.length > MAX_BACKGROUND_LENGTH) reading.notes.push("The model saw only the beginning of the metadata.");
  if (reading.readByModel.length > 0) reading.drafts.push(...absentEverywhere(absencesByPart, questions));
  return reading;
}

/** A model cannot obey a sentence that it never sees. Code reports that sentence. */
function withoutSteering(file: ScoredFile): Document {
  let reached = 0;
  const spans = steeringSentences(file).map(({ start, end }) => {
    const span = { start: Math.max(start, reached), end: Math.max(end, reached), kind: "", hasKnownFormat: false };
    reached = span.end;
    return span;
  });
  return file.masked.withText(maskSecrets(file.masked.text, spans));
}

function metadataWithoutSteering(file: ScoredFile): string {
  const withheld = steeringKeys(file);
  const entries = Object.entries(file.metadata).filter(([key]) => !withheld.includes(key));
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries)) : "";
}

/** Nothing, when the answer's quotes do not bear it out. */
function placesOf(answer: Answer, question: RubricQuestion, part: Part, tally: Tally): Location[] | undefined {
  const { document } = part;
  if (question.isAboutAbsence && !answer.quote.trim()) return [];
  const first = locateQuote(document, part, answer.quote, answer.line);
  if (!first) return void tally.countDropped(NOT_IN_THE_FILE);
  if (!question.needsOtherQuote) return [document.locate(first.start, first.end)];
  const other =
    locateQuote(document, { start: 0, end: first.start }, answer.otherQuote) ??
    locateQuote(document, { start: first.end, end: document.text.length }, answer.otherQuote);
  if (!other) return void tally.countDropped("named a conflict without quoting both sides");
  return [first, other].map(({ start, end }) => document.locate(start, end));
}

function toDraft(
  answer: Answer,
  question: RubricQuestion,
  places: Location[],
  file: ScoredFile,
  model: Model,
): FindingDraft {
  const [location, other] = places;
  const reason = shorten(oneLine(answer.reason), 500);
  return {
    category: question.categories[file.mode] ?? "",
    rule: question.id,
    title: question.title,
    explanation: other ? `${reason} Compare line ${other.line}.` : reason,
    severity: question.severity,
    confidence: model.distrustReason ? "low" : "medium",
    origin: "model",
    location,
    trace: other && places,
    fix: { description: shorten(oneLine(answer.advice), 500) || "Rewrite the text so that this no longer holds." },
  };
}

function isSameFault(question: RubricQuestion, draft: FindingDraft, byCode: FindingDraft): boolean {
  if (!question.sameAs?.includes(byCode.rule)) return false;
  const lines = (draft.trace ?? [draft.location]).map((place) => place?.line);
  return Boolean(question.isAboutAbsence) || lines.includes(byCode.location?.line);
}

/** What one part lacks, another may hold. */
function absentEverywhere(absencesByPart: FindingDraft[][], questions: readonly RubricQuestion[]): FindingDraft[] {
  return questions.flatMap(({ id }) => {
    const votes = absencesByPart.flatMap((absences) => absences.find(({ rule }) => rule === id) ?? []);
    const byLine = votes.toSorted((a, b) => (a.location?.line ?? Infinity) - (b.location?.line ?? Infinity) || 0);
    return votes.length === absencesByPart.length ? byLine.slice(0, 1) : [];
  });
}
