import type { z } from "zod";
import type { Family } from "../core/settings";
import type { Connection } from "../model/connection";
import type { ServiceContext } from "../investigate/service";
import type { SkillOutcome } from "./envelope";

/** What a service gets, before a model is chosen. */
export interface SkillContext extends Omit<ServiceContext, "model" | "modelProblem"> {
  connection: () => Promise<Connection>;
}

/** One tool, declared once for every front end. */
export interface Skill<Args = unknown> {
  name: string;
  family: Family;
  title: string;
  /** For the model that decides whether to call it. */
  description: string;
  /** A flat object, because hosts refuse a top-level union. Refinements check the combinations. */
  args: z.ZodType<Args>;
  /** Whether agents may call it when `agentMode` is `experiment`. */
  allowedInExperiment?: boolean;
  /** Only the user can start it: it is no tool, and agents do not know of it. */
  isUserOnly?: boolean;
  /** It is made of many runs, and applies `timeoutSeconds` to each itself. */
  setsOwnDeadlines?: boolean;
  usesModel?(args: NoInfer<Args>): boolean;
  run(args: NoInfer<Args>, context: SkillContext): Promise<SkillOutcome>;
}

export function defineSkill<Args>(skill: Skill<Args>): Skill<Args> {
  return skill;
}
