import { AssayError } from "../core/errors";
import type { Settings } from "../core/settings";
import { chooseModel } from "../model/choose";
import { Model } from "../model/model";
import type { ServiceContext, ServiceResult } from "../investigate/service";
import type { ScoreMode } from "../score/modes";
import type { SkillOutcome } from "./envelope";
import type { SkillContext } from "./skill";

interface ModelArgs {
  model: string;
  images?: string[];
}

export function usesModel({ model }: ModelArgs): boolean {
  return model !== "none";
}

/** Chooses the model. A named one that cannot be used is an error; "auto" finding nothing is the service's to report. */
export async function serviceContext(
  args: ModelArgs,
  family: keyof Settings["autoModels"],
  { connection: connect, ...context }: SkillContext,
): Promise<ServiceContext> {
  const needsVision = Boolean(args.images?.length);
  if (!usesModel(args)) {
    if (!needsVision) return context;
    throw new AssayError("INVALID_ARGS", "Only a model can read images.", 'Use "auto", or leave the images out.');
  }
  const { settings, storage, signal } = context;
  const connection = await connect();
  const needs = {
    name: args.model,
    preferred: settings.autoModels[family],
    needsVision,
    allowCloud: settings.allowCloudModels,
    stateFolder: storage.stateFolder,
  };
  try {
    const installed = await chooseModel(needs, connection, signal);
    return { ...context, model: new Model(installed, connection, { ...settings, cacheFolder: storage.cacheFolder }) };
  } catch (error) {
    if (args.model === "auto" && error instanceof AssayError && error.code === "MODEL_FAILED") {
      return { ...context, modelProblem: error };
    }
    throw error;
  }
}

export function reportOutcome(
  header: { kind: "review" | "scan" } | { kind: "score"; mode: ScoreMode },
  result: ServiceResult,
  context: ServiceContext,
): SkillOutcome {
  const model = context.model?.name;
  if ("prose" in result) return { model, prose: result.prose };
  const truncated = result.report.coverage.status !== "complete";
  return { model, truncated, data: { ...header, version: 1, ...result.report } };
}
