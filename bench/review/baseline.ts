import { z } from "zod";
import { fence } from "../../src/core/text";
import { GRADES, SEVERITIES } from "../../src/findings/levels";
import { CATEGORIES } from "../../src/findings/report";
import type { Model } from "../../src/model/model";
import { readList, toReplyFormat } from "../../src/model/replyText";

const SYSTEM = `You review code and write its report card, as JSON. For each of bugs, security, readability and completeness, give a grade from A to F, a summary, and a list of findings. Each finding has a title, a severity, the line number, the quoted code, an explanation and a fix. Then give the overall grade, a summary, the top priority, and whether the code has a clean bill of health.`;

// A card that never ends is cut here, which can only make the baseline look faster.
const MAX_TOKENS = 1000;

const finding = z.object({
  title: z.string(),
  severity: z.enum(SEVERITIES),
  line: z.int(),
  quote: z.string(),
  explanation: z.string(),
  fix: z.string(),
});
const category = z.object({ grade: z.enum(GRADES), summary: z.string(), findings: z.array(finding) });
const card = z.object({
  ...Object.fromEntries(CATEGORIES.review.map((name) => [name, category])),
  overallGrade: z.enum(GRADES),
  summary: z.string(),
  topPriority: z.string(),
  cleanBillOfHealth: z.boolean(),
});

/** One prompt for the whole report card. Gives the lines of its `bugs` findings, taken at their word. */
export async function baselineReview(
  model: Model,
  code: string,
  signal: AbortSignal,
  maxTokens = MAX_TOKENS,
): Promise<number[]> {
  const numbered = code.split("\n").map((text, index) => `${index + 1}| ${text}`);
  const messages = [
    { role: "system", content: SYSTEM },
    { role: "user", content: fence(numbered.join("\n")) },
  ];
  let reply = "";
  const onText = (text: string) => void (reply += text);
  await model.complete({ messages, format: toReplyFormat(card), maxTokens }, { onText }, signal);
  // The first list is that of `bugs`.
  return (readList(reply, "findings")?.items ?? []).flatMap((item) => finding.safeParse(item).data?.line ?? []);
}
