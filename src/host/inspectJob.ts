// Runs in workers only.
import { codeOf } from "../languages";
import { buildOutline, emptyOutline } from "../checks/tree/buildOutline";
import { reviewDialectOf } from "../languages/descriptions";
import type { Outline } from "../languages/outline";
import { runChecks } from "../checks/runChecks";
import { Source } from "../checks/tree/source";
import { Document, type DocumentOptions, type Span } from "../core/document";
import { findSecrets, maskSecrets } from "../core/secrets";
import type { FindingDraft, ReviewCategory } from "../findings/report";
import { parse } from "./workers/parser";

export interface InspectInput {
  path: string;
  text: string;
  options: DocumentOptions;
  /** What the view hides besides the secrets that have a form. */
  known?: Span[];
  /** By default, both. */
  only?: "outline" | "checks";
}

export interface InspectOutput {
  outline: Outline;
  drafts: FindingDraft<ReviewCategory>[];
}

export async function inspectJob({ path, text, options, known = [], only }: InspectInput): Promise<InspectOutput> {
  const document = new Document(path, text, options);
  const dialect = reviewDialectOf(document);
  if (!dialect) throw new Error(`${path} is in no language that is parsed.`);
  const { root, hasErrors } = await parse(dialect.grammar, codeOf(document));
  const masked = document.withText(maskSecrets(text, [...(await findSecrets(text, path)), ...known]));
  const source = new Source(root, dialect.description, masked);
  return {
    outline: (only === "checks" ? emptyOutline : buildOutline)(source, hasErrors),
    drafts: only === "outline" ? [] : runChecks(source),
  };
}

export async function countSyntaxErrorsJob({ grammar, text }: { grammar: string; text: string }): Promise<number> {
  return (await parse(grammar, text)).errorCount;
}
