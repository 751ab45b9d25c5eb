import { z } from "zod";

export const GSD_OPERATIONS = ["state", "roadmap", "progress", "phase"] as const;

const text = z.string().optional();
const texts = z.array(z.string());
const amount = z.number().int().nonnegative();

const stateSchema = z.object({
  path: z.string(),
  milestone: text,
  /** The number alone, as the `phase` operation takes it. */
  phaseNumber: text,
  phase: text,
  plan: text,
  status: text,
  focus: text,
  progress: text,
  lastActivity: text,
  stoppedAt: text,
  decisions: texts,
  todos: texts,
  blockers: texts,
});

const roadmapPhaseSchema = z.object({
  number: z.string(),
  name: z.string(),
  goal: text,
  dependsOn: text,
  requirements: texts,
  successCriteria: texts,
  /** As the roadmap's own check box or progress table has it. */
  mark: z.enum(["open", "complete", "deferred"]),
});

const roadmapSchema = z.object({
  path: z.string(),
  title: text,
  milestones: texts,
  phases: z.array(roadmapPhaseSchema.omit({ successCriteria: true })),
});

const phaseProgressSchema = z.object({
  number: z.string(),
  name: z.string(),
  status: z.enum(["notStarted", "planned", "inProgress", "executed", "needsReview", "complete", "deferred"]),
  totalPlans: amount,
  completedPlans: amount,
  /** The status that the phase's VERIFICATION.md gives. */
  verification: text,
});

const progressSchema = z.object({
  totalPhases: amount,
  completedPhases: amount,
  totalPlans: amount,
  completedPlans: amount,
  phases: z.array(phaseProgressSchema),
});

const planSchema = z.object({ path: z.string(), isComplete: z.boolean(), objective: text, wave: text, outcome: text });

const phaseSchema = roadmapPhaseSchema
  .omit({ mark: true })
  .extend({ ...phaseProgressSchema.shape, folder: text, plans: z.array(planSchema), otherFiles: texts });

const payload = z.object({ kind: z.literal("gsd"), version: z.literal(1), notes: texts });

export const gsdSchema = z.discriminatedUnion("op", [
  payload.extend({ op: z.literal("state"), result: stateSchema }),
  payload.extend({ op: z.literal("roadmap"), result: roadmapSchema }),
  payload.extend({ op: z.literal("progress"), result: progressSchema }),
  payload.extend({ op: z.literal("phase"), result: phaseSchema }),
]);

export type GsdOperation = (typeof GSD_OPERATIONS)[number];
export type Gsd = z.infer<typeof gsdSchema>;
export type State = z.infer<typeof stateSchema>;
export type RoadmapPhase = z.infer<typeof roadmapPhaseSchema>;
export type PhaseProgress = z.infer<typeof phaseProgressSchema>;
export type ProjectProgress = z.infer<typeof progressSchema>;
export type Plan = z.infer<typeof planSchema>;
export type Phase = z.infer<typeof phaseSchema>;
