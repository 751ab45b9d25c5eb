import { z } from "zod";

/** In the order in which a validate.md runs them. */
export const CHECK_KINDS = ["lint", "types", "format", "test", "e2e"] as const;

const checkSchema = z.object({
  kind: z.enum(CHECK_KINDS),
  /** For a POSIX shell, in the project's folder. */
  command: z.string(),
  /** The project's own script or target, or the usual command of a tool that it uses. */
  origin: z.enum(["declared", "inferred"]),
  /** Set when the command also checks the projects that are part of this one. */
  coversMembers: z.literal(true).optional(),
});

const projectSchema = z.object({
  path: z.string(),
  ecosystem: z.enum(["node", "python", "go", "rust", "maven", "gradle", "ruby", "php", "dotnet"]),
  name: z.string().optional(),
  languages: z.array(z.string()),
  packageManager: z.string(),
  manifests: z.array(z.string()),
  /** The path of the monorepo project that lists this one as a member. */
  partOf: z.string().optional(),
  commands: z.array(checkSchema),
});

const pipelineSchema = z.object({ path: z.string(), commands: z.array(z.string()) });

export const projectsSchema = z.object({
  kind: z.literal("projects"),
  version: z.literal(1),
  projects: z.array(projectSchema),
  ci: z.array(pipelineSchema),
  notes: z.array(z.string()),
});

export const validateCommandSchema = z.object({
  kind: z.literal("validateCommand"),
  version: z.literal(1),
  markdown: z.string(),
});

export type CheckKind = (typeof CHECK_KINDS)[number];
export type ProjectCheck = z.infer<typeof checkSchema>;
export type DetectedProject = z.infer<typeof projectSchema>;
export type Pipeline = z.infer<typeof pipelineSchema>;
export type Projects = z.infer<typeof projectsSchema>;
export type ValidateCommand = z.infer<typeof validateCommandSchema>;
