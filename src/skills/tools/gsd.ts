import { z } from "zod";
import { GSD_OPERATIONS } from "../../gsd/schema";
import { pathArg } from "../args";
import { defineSkill } from "../skill";

const gsdQuery = defineSkill({
  name: "gsd_query",
  family: "gsd",
  title: "Read a get-shit-done plan",
  description:
    "Reads the .planning folder of a get-shit-done (GSD) project. Use it when asked where the project stands, what its roadmap holds, how much is done, or what a phase is about. It runs and changes nothing.",
  args: z.strictObject({
    op: z
      .enum(GSD_OPERATIONS)
      .describe(
        "state: the current position, decisions and blockers. roadmap: every phase and its goal. progress: how much is done. phase: one phase in detail.",
      ),
    // Models send a phase's number as a number as often as they send it as text.
    phase: z
      .preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().max(200))
      .optional()
      .describe('For op "phase": its number, such as "2" or "2.1", or its name. Leave it out for the current phase.'),
    folder: pathArg.optional().describe("The project's folder, when it is not the workspace itself."),
  }),
  run: async (args, { workspace, signal }) => (await import("../../gsd/queryGsd")).queryGsd(workspace, args, signal),
});

export const gsdSkills = [gsdQuery];
