import { z } from "zod";
import { Document } from "../../core/document";
import { AssayError } from "../../core/errors";
import { findingsOf } from "../../findings/order";
import { findingSchema } from "../../findings/report";
import { fileTextOf } from "../../fix/notebookText";
import { isFolder, readTarget } from "../../workspace/target";
import { Workspace } from "../../workspace/workspace";
import { exactlyOneOf, modelArg, pathArg, placeArgs, resolveTarget, type TargetArgs, textArg } from "../args";
import { callFor, type Job, JOBS } from "../jobs";
import { serviceContext, usesModel } from "../serviceContext";
import { defineSkill, type Skill, type SkillContext } from "../skill";
import { pentestSkills } from "./pentest";
import { reviewSkills } from "./review";
import { scoreSkills } from "./score";

const FAMILY_OF_JOB = { review: "review", scan: "pentest", score: "builderScore" } as const;

const fileArgs = { sourcePath: pathArg.optional(), code: textArg.optional(), filename: placeArgs.filename };
const findingArgs = { job: z.enum(JOBS), finding: findingSchema };

const fixPropose = defineSkill({
  name: "fix_propose",
  family: "review",
  title: "Propose a fix",
  description: "Returns checked edits that repair one finding, for the user to preview. It changes no file.",
  isUserOnly: true,
  args: z.strictObject({ model: modelArg, ...fileArgs, ...findingArgs }).refine(...exactlyOneOf("code", "sourcePath")),
  usesModel,
  async run(args, context) {
    const { document, analyse, read } = await fileToFix(args, context);
    const chooseModel = async () => {
      const { model, modelProblem } = await serviceContext(args, FAMILY_OF_JOB[args.job], context);
      if (modelProblem) throw modelProblem;
      return model;
    };
    const request = { finding: args.finding, document, read, chooseModel };
    const { proposeFix } = await import("../../fix/proposeFix");
    const { fix, model } = await proposeFix({ ...request, analyse: (version) => analyse(version, args.job) }, context);
    return { data: fix, model, truncated: false };
  },
});

const fixFile = defineSkill({
  name: "fix_file",
  family: "review",
  title: "Propose all safe fixes in a file",
  description: "Returns the checked edits that rules can write for a file's findings. It changes no file.",
  isUserOnly: true,
  args: z
    .strictObject({ ...fileArgs, findings: z.array(z.object(findingArgs)).min(1) })
    .refine(...exactlyOneOf("code", "sourcePath")),
  async run(args, context) {
    const file = await fileToFix(args, context);
    const { fixAll } = await import("../../fix/fixAll");
    return { data: await fixAll({ ...file, findings: args.findings }, context), truncated: false };
  },
});

export const fixSkills = [fixPropose, fixFile];

async function fileToFix(args: TargetArgs & { code?: string }, context: SkillContext) {
  const { workspace, signal } = context;
  const target = await resolveTarget({ ...args, text: args.code }, workspace);
  const [document] = isFolder(target) ? [] : (await readTarget(workspace, target, signal)).documents;
  if (!document) throw new AssayError("INVALID_ARGS", `${target.source.path} is a folder.`, "Give the finding's file.");
  const absolutePath = target.source instanceof Document ? undefined : target.source.absolutePath;
  const analyse = (version: Document, job: Job) => findingsIn(version, absolutePath, job, context);
  const read = (path: string) =>
    workspace
      .resolve(path)
      .then((entry) => workspace.read(entry))
      .catch(() => undefined);
  return { document, analyse, read };
}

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
