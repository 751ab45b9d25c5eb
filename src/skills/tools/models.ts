import { z } from "zod";
import { AssayError } from "../../core/errors";
import { withOwnDeadline } from "../../core/deadline";
import { modelArg } from "../args";
import { serviceContext, usesModel } from "../serviceContext";
import { defineSkill } from "../skill";

const modelsList = defineSkill({
  name: "models_list",
  family: "review",
  title: "List models",
  description: 'Lists the installed models, what each can do, whether it is trusted, and which "auto" would take.',
  args: z.strictObject({}),
  isUserOnly: true,
  async run(_args, { connection, settings, storage, signal }) {
    const { describeModels } = await import("../../review/check/describeModels");
    return { data: await describeModels(await connection(), settings, storage.stateFolder, signal), truncated: false };
  },
});

const modelCheck = defineSkill({
  name: "model_check",
  family: "review",
  title: "Check a model",
  description: "Has a model review buggy and fixed code, to learn whether its findings can be trusted.",
  args: z.strictObject({ model: modelArg }),
  isUserOnly: true,
  setsOwnDeadlines: true,
  usesModel,
  async run(args, skillContext) {
    const { model, modelProblem } = await withOwnDeadline(
      skillContext.settings.timeoutSeconds,
      skillContext.signal,
      (signal) => serviceContext(args, "review", { ...skillContext, signal }),
    );
    if (!model) throw modelProblem ?? new AssayError("INVALID_ARGS", "There is no model to check.", "Name one.");
    const { runCheck } = await import("../../review/check/runCheck");
    return { model: model.name, data: await runCheck(model, skillContext), truncated: false };
  },
});

export const modelSkills = [modelsList, modelCheck];
