import { z } from "zod";
import { Document } from "../../core/document";
import { AssayError } from "../../core/errors";
import { findingsOf } from "../../findings/order";
import { findingSchema } from "../../findings/report";
import { fileTextOf } from "../../fix/notebookText";
import { isFolder, readTarget } from "../../workspace/target";
import { Workspace } from "../../workspace/workspace";
import { exactlyOneOf, modelArg, pathArg, placeArgs, resolveTarget, textArg } from "../args";
import { callFor, type Job } from "../jobs";
import { serviceContext, usesModel } from "../serviceContext";
import { defineSkill, type Skill, type SkillContext } from "../skill";
import { pentestSkills } from "./pentest";
import { reviewSkills } from "./review";
import { scoreSkills } from "./score";

const FAMILY_OF_JOB = { review: "review", scan: "pentest", score: "builderScore" } as const;

const fixPropose = defineSkill({
  name: "fix_propose",
  family: "review",
  title: "Propose a fix",
  description: "Returns checked edits that repair one finding, for the user to preview. It changes no file.",
  isUserOnly: true,
  args: z
    .strictObject({
      model: modelArg,
      sourcePath: pathArg.optional(),
      code: textArg.optional(),
      filename: placeArgs.filename,
      job: z.enum(["review", "scan", "score"]),
      finding: findingSchema,
    })
    .refine(...exactlyOneOf("code", "sourcePath")),
  usesModel,
  async run(args, context) {
    const target = await resolveTarget({ ...args, text: args.code }, context.workspace);
    const [document] = isFolder(target) ? [] : (await readTarget(context.workspace, target, context.signal)).documents;
    if (!document)
      throw new AssayError("INVALID_ARGS", `${target.source.path} is a folder.`, "Give the finding's file.");
    const absolutePath = target.source instanceof Document ? undefined : target.source.absolutePath;
    const analyse = (version: Document) => findingsIn(version, absolutePath, args.job, context);
    const chooseModel = async () => {
      const { model, modelProblem } = await serviceContext(args, FAMILY_OF_JOB[args.job], context);
      if (modelProblem) throw modelProblem;
      return model;
    };
    const { workspace } = context;
    const read = (path: string) =>
      workspace
        .resolve(path)
        .then((entry) => workspace.read(entry))
        .catch(() => undefined);
    const { proposeFix } = await import("../../fix/proposeFix");
    const { fix, model } = await proposeFix({ finding: args.finding, document, analyse, chooseModel, read }, context);
    return { data: fix, model, truncated: false };
  },
});

export const fixSkills = [fixPropose];

/** Runs the job that made the finding again, with no model, on a workspace in which the file has this text. */
async function findingsIn(document: Document, absolutePath: string | undefined, job: Job, context: SkillContext) {
  const text = fileTextOf(document);
  const subject = absolutePath ? { path: absolutePath, isFolder: false } : { text, filename: document.path };
  const { folders, unsaved, exclude } = context.workspace;
  const texts = absolutePath ? new Map(unsaved).set(absolutePath, text) : unsaved;
  const workspace = await Workspace.open({ folders: [...folders], unsaved: texts, exclude });
  const { name, args } = callFor(job, subject, "none");
  const skills: Skill[] = [...reviewSkills, ...pentestSkills, ...scoreSkills];
  const skill = skills.find((other) => other.name === name);
  const quietly = { ...context, workspace, onProgress: () => undefined, onPartialReport: undefined };
  const outcome = await skill?.run(skill.args.parse(args), quietly);
  return outcome && "data" in outcome && "categories" in outcome.data ? findingsOf(outcome.data) : [];
}
