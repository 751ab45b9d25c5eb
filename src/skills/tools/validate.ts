import { z } from "zod";
import { pathArg } from "../args";
import { defineSkill } from "../skill";

const args = z.strictObject({
  folder: pathArg.optional().describe("A folder, relative to the workspace. Leave it out for the whole workspace."),
});

const validateScanProject = defineSkill({
  name: "validate_scan_project",
  family: "validate",
  title: "List a project's languages and checks",
  description:
    "Reads a project's manifests and returns its languages, its package manager and its lint, type, format, test and CI commands. Use it when asked what a project is written in or how it is tested. It runs none of the commands.",
  args,
  allowedInExperiment: true,
  run: async ({ folder }, { workspace, signal }) =>
    (await import("../../validate/scanProjects")).scanProjects(workspace, folder, signal),
});

const validateGenerateCommand = defineSkill({
  name: "validate_generate_command",
  family: "validate",
  title: "Generate a validate.md",
  description:
    "Returns the text of a validate.md, which lists a project's checks in phases, for the user to save. Use it when asked to write a validate command or checklist. It writes no file and runs nothing.",
  args,
  allowedInExperiment: true,
  run: async ({ folder }, { workspace, signal }) =>
    (await import("../../validate/generateValidateCommand")).generateValidateCommand(workspace, folder, signal),
});

export const validateSkills = [validateScanProject, validateGenerateCommand];
