import type { Readiness, SetupState } from "./readiness";

export interface SetupStep {
  label: string;
  /** Without `assay.`. */
  command: string;
}

const STEPS = {
  installOllama: "$(link-external) Install Ollama",
  startOllama: "$(play) Start Ollama",
  setAddress: "$(server) Use Another Ollama Server",
  setApiKey: "$(key) Set API Key",
  pullModel: "$(cloud-download) Download a Model",
  selectModel: "$(list-selection) Select Model",
  checkModel: "$(checklist) Check Model",
  unloadModel: "$(debug-disconnect) Unload Model",
  showReport: "$(graph) Show Report",
  getStarted: "$(rocket) Get Started",
  showLog: "$(output) Show Log",
};

const BY_STATE: Record<SetupState, { text: string; steps: (keyof typeof STEPS)[] }> = {
  missing: { text: "no Ollama", steps: ["installOllama", "setAddress"] },
  stopped: { text: "Ollama stopped", steps: ["startOllama", "setAddress"] },
  unreachable: { text: "Ollama unreachable", steps: ["setAddress", "setApiKey"] },
  unauthorized: { text: "key needed", steps: ["setApiKey", "setAddress"] },
  noModel: { text: "no model", steps: ["pullModel", "selectModel"] },
  analysisOnly: { text: "analysis only", steps: ["selectModel"] },
  ready: { text: "ready", steps: ["selectModel", "checkModel", "unloadModel", "pullModel"] },
};

/** What the status item says. */
export function statusText({ state, model, otherHost }: Readiness): string {
  return `Assay: ${model ?? BY_STATE[state].text}${otherHost ? ` $(globe) ${otherHost}` : ""}`;
}

/** The step that leads on comes first. */
export function nextSteps({ state, isModelLoaded }: Readiness): SetupStep[] {
  return [...BY_STATE[state].steps, "showReport" as const, "getStarted" as const, "showLog" as const]
    .filter((command) => command !== "unloadModel" || isModelLoaded)
    .map((command) => ({ command, label: STEPS[command] }));
}
