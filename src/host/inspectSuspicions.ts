import type { Premise } from "../checks/check";
import { importsAs, isMethod, nullGiverOf, takesAsGlobal } from "../checks/premises";
import type { Document } from "../core/document";
import { abortReason, type AssayError, DeadlineError } from "../core/errors";
import type { FindingDraft, ReviewCategory } from "../findings/report";
import { reviewDialectOf } from "../languages/descriptions";
import { ProgramModel } from "../program/programModel";
import type { Inspection } from "./inspect";
import { ProjectFiles, type ProjectSources } from "./inspectFiles";

type Draft = FindingDraft<ReviewCategory>;

const MAX_FILES_ASKED = 50;

/** The suspicions whose premises hold in the project. At the deadline, those that were confirmed by then. */
export async function confirmSuspicions(
  inspections: readonly Inspection[],
  { isFragment = false, ...sources }: Omit<ProjectSources, "given"> & { isFragment?: boolean },
): Promise<{ drafts: Draft[]; failure?: AssayError }> {
  const files = new ProjectFiles({ ...sources, given: inspections });
  const model = new ProgramModel(files);

  const confirm = async (document: Document, draft: Draft, premise: Premise): Promise<Draft | undefined> => {
    if (premise.kind === "isNoGlobal" && premise.alsoNeeds && isFragment) return undefined;
    if (premise.kind === "isNoGlobal") return (await isNoGlobal(premise, document, files)) ? draft : undefined;
    const file = await files.symbolsOf(document);
    if (!file) return undefined;
    if (premise.kind === "isMethod") return (await isMethod(model, file, premise.member)) ? draft : undefined;
    const giver = await nullGiverOf(model, file, premise);
    const at = giver?.declaration.callable?.nullReturn;
    // That statement is made of keywords, and so holds no secret.
    return at && { ...draft, trace: [files.documentOf(giver.file).locate(at.start, at.end)] };
  };

  const outcomes = await Promise.allSettled(
    inspections.flatMap(({ document, suspicions }) =>
      suspicions.map(({ draft, premise }) => confirm(document, draft, premise)),
    ),
  );
  const drafts = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" && outcome.value) || []);
  const failed = outcomes.find((outcome) => outcome.status === "rejected");
  if (failed && !(failed.reason instanceof DeadlineError)) throw failed.reason;
  const isCutShort = outcomes.length > 0 && sources.signal.aborted;
  return { drafts, failure: isCutShort ? abortReason(sources.signal) : undefined };
}

async function isNoGlobal(
  { name, alsoNeeds }: Extract<Premise, { kind: "isNoGlobal" }>,
  user: Document,
  files: ProjectFiles,
): Promise<boolean> {
  const description = reviewDialectOf(user)?.description;
  const definition = description?.names?.globalDefinition?.(name.replaceAll("$", "\\$"));
  if (!description || !definition) return true;
  const mentioning = await files.sourcesMentioning([name], description.language);
  if (mentioning.some(({ text }) => definition.test(text))) return false;
  const otherPaths = mentioning.map(({ path }) => path).filter((path) => path !== user.path);
  const others = await files.symbolsAt(otherPaths.slice(0, MAX_FILES_ASKED));
  if (others.some((file) => takesAsGlobal(file, name))) return false;
  return alsoNeeds !== "importElsewhere" || others.some((file) => importsAs(file, name));
}
