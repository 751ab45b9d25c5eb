import { z } from "zod";
import { locationSchema } from "../findings/report";

export const fixSchema = z.object({
  kind: z.literal("fix"),
  version: z.literal(1),
  description: z.string(),
  /** `rule`: code wrote it, with no model. */
  author: z.enum(["rule", "model"]),
  /** In order, with no overlaps. Each location's quote is the text that it replaces, masked. */
  edits: z.array(z.object({ location: locationSchema, replacement: z.string() })).min(1),
  /** In plain words: what was checked, and what could not be. */
  checked: z.string(),
  /** Of a fix for several findings: the ids of those that it repairs. */
  repairs: z.array(z.string()).optional(),
});

export type Fix = z.infer<typeof fixSchema>;
