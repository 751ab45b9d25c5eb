import { posix } from "node:path";
import { AssayError } from "../core/errors";
import { escapeMarkdown } from "../core/markdown";
import { fence, inlineCode } from "../core/text";
import type { Workspace } from "../workspace/workspace";
import { scanManifests, startFolders } from "./scanProjects";
import { CHECK_KINDS, type CheckKind, type DetectedProject, type ValidateCommand } from "./schema";
import { hasControlCharacter, quotePath } from "./shell";

const TITLES: Record<CheckKind, string> = {
  lint: "Lint",
  types: "Types",
  format: "Format",
  test: "Unit tests",
  e2e: "End-to-end tests",
};

const HEADER = `---
description: Run this project's checks, and report what fails
---

<!-- validate.md, version 1 -->

# Validate`;

/** The text of a validate.md to be saved in the folder. Writes nothing, and runs nothing. */
export async function generateValidateCommand(
  workspace: Workspace,
  folder: string | undefined,
  signal: AbortSignal,
): Promise<{ data: ValidateCommand; truncated: boolean }> {
  const [start, ...others] = await startFolders(workspace, folder);
  if (!start || others.length > 0) {
    const names = workspace.folders.map(({ name }) => name).join(", ");
    throw new AssayError("INVALID_ARGS", "A validate.md belongs to one folder.", `Name one of these: ${names}.`);
  }
  const scan = await scanManifests(workspace, start.absolutePath, signal);
  const all = CHECK_KINDS.flatMap((kind) => commandsOf(kind, scan.data.projects, start.path));
  const steps = all.filter(({ command }) => !hasControlCharacter(command));
  const hasDropped = steps.length < all.length;
  const notes = [...scan.data.notes, ...(hasDropped ? ["Commands that hold a control character were left out."] : [])];
  const markdown = render(steps, notes);
  return { data: { kind: "validateCommand", version: 1, markdown }, truncated: scan.truncated || hasDropped };
}

interface Step {
  kind: CheckKind;
  command: string;
}

function commandsOf(kind: CheckKind, projects: DetectedProject[], startPath: string): Step[] {
  const isCovered = (project: DetectedProject): boolean => {
    const parent = projects.find(({ path, ecosystem }) => path === project.partOf && ecosystem === project.ecosystem);
    if (!parent) return false;
    return parent.commands.some((check) => check.kind === kind && check.coversMembers) || isCovered(parent);
  };
  const commands = projects
    .filter((project) => !isCovered(project))
    .flatMap((project) => {
      const folder = posix.relative(`/${startPath}`, `/${project.path}`);
      return project.commands
        .filter((check) => check.kind === kind)
        .map(({ command }) => (folder ? `(cd ${quotePath(folder)} && ${command})` : command));
    });
  return [...new Set(commands)].map((command) => ({ kind, command }));
}

function render(steps: Step[], notes: string[]): string {
  const kinds = CHECK_KINDS.filter((kind) => steps.some((step) => step.kind === kind));
  const missing = CHECK_KINDS.filter((kind) => !kinds.includes(kind)).map((kind) => TITLES[kind].toLowerCase());
  const phases = kinds.flatMap((kind, index) => [
    `## Phase ${index + 1}: ${TITLES[kind]}`,
    list(steps.filter((step) => step.kind === kind).map(({ command }) => inlineCode(command))),
  ]);
  const chain = fence([...new Set(steps.map(({ command }) => command))].join(" && "));
  const remarks = [
    ...(missing.length > 0 ? [`No command was found for: ${missing.join(", ")}.`] : []),
    ...notes.map((note) => escapeMarkdown(note.replace(/\p{Cc}/gu, " "))),
  ];
  const blocks = [
    HEADER,
    ...(steps.length > 0
      ? ["Run the phases in order from the project's folder, and stop at the first failure.", ...phases]
      : ["No checks were found. Add each command in backticks, under a heading such as “Phase 1: Lint”."]),
    ...(steps.length > 0 ? ["## Everything at once", chain] : []),
    ...(remarks.length > 0 ? ["## Notes", list(remarks)] : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function list(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}
