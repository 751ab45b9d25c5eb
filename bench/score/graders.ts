import { z } from "zod";
import { AssayError } from "../../src/core/errors";
import { fence } from "../../src/core/text";
import { counts } from "../../src/findings/grades";
import { GRADES } from "../../src/findings/levels";
import { CATEGORIES, type Finding, type Grade } from "../../src/findings/report";
import type { Model } from "../../src/model/model";
import { toReplyFormat } from "../../src/model/replyText";
import { type CorpusFile, scoreAs } from "./corpus";

/** A grade, and for each category the kinds of fault that count toward it. */
export interface Card {
  grade: Grade | null;
  findings: Record<string, string[]>;
}

/** Nothing, when it gave no card. */
export type Grader = (file: CorpusFile, text: string) => Promise<Card | undefined>;

const MAX_BASELINE_TOKENS = 600;

export function assayGrader(model?: Model, isCounted: (finding: Finding) => boolean = counts): Grader {
  return async (file, text) => {
    try {
      const { overallGrade, categories } = await scoreAs(file, text, model);
      const rules = Object.entries(categories).map(([name, { findings }]) => {
        return [name, findings.filter((it) => isCounted(it) && it.severity !== "info").map(({ rule }) => rule)];
      });
      return { grade: overallGrade, findings: Object.fromEntries(rules) };
    } catch (error) {
      if (error instanceof AssayError && error.code === "MODEL_FAILED") return undefined;
      throw error;
    }
  };
}

/** One prompt for the whole card, taken at its word. A category notices by more findings, or by a lower grade. */
export function baselineGrader(model: Model): Grader {
  const category = z.object({ grade: z.enum(GRADES), findings: z.array(z.string().max(100)).max(2) });
  return async ({ mode }, text) => {
    const names = CATEGORIES[mode];
    const schema = z.object({
      categories: z.object(Object.fromEntries(names.map((name) => [name, category]))),
      overallGrade: z.enum(GRADES),
    });
    const system = `You grade instructions that were written for an AI model. Reply in JSON. Under "categories", give each of ${names.join(", ")} a grade from A to F and a list of findings: its faults, in one short sentence each. Then give the overallGrade.`;
    const messages = [
      { role: "system", content: system },
      { role: "user", content: fence(text) },
    ];
    let reply = "";
    const { reason } = await model.complete(
      { messages, format: toReplyFormat(schema), maxTokens: MAX_BASELINE_TOKENS },
      { onText: (piece) => void (reply += piece) },
      new AbortController().signal,
    );
    const card = reason === "done" ? schema.safeParse(JSON.parse(reply)).data : undefined;
    if (!card) return undefined;
    const findings = Object.entries(card.categories).map(([name, it]) => [
      name,
      [...it.findings.map(() => "finding"), ...Array(GRADES.indexOf(it.grade)).fill("step down")],
    ]);
    return { grade: card.overallGrade, findings: Object.fromEntries(findings) };
  };
}
