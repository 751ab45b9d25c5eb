import { AssayError } from "../core/errors";
import type { Settings } from "../core/settings";
import type { Skill } from "./skill";

/** Why agents may not call this tool now, or nothing when they may. */
export function closedGate(skill: Skill, settings: Settings): AssayError | undefined {
  if (!settings.agentAppSkillsEnabled || !settings.agentAppSkills[skill.family]) {
    return new AssayError("TOOL_DISABLED", `The tool ${skill.name} is turned off.`, {
      step: "enableTools",
      family: skill.family,
    });
  }
  if (settings.agentMode === "experiment" && !skill.allowedInExperiment) {
    const message = `The tool ${skill.name} is not available in experiment mode.`;
    return new AssayError("TOOL_DISABLED", message, "Go on without it, or ask the user to set the agent mode to chat.");
  }
  return undefined;
}

/** The same gates as a `when` clause, which keeps the tool out of the prompt of VS Code's own agent. */
export function whenClause(skill: Skill): string {
  const gates = ["config.assay.agentAppSkillsEnabled", `config.assay.agentAppSkills.${skill.family}`];
  return [...gates, ...(skill.allowedInExperiment ? [] : ["config.assay.agentMode != 'experiment'"])].join(" && ");
}
