import { AssayError } from "../core/errors";
import { shorten } from "../core/text";
import type { Workspace } from "../workspace/workspace";
import { leadingPhaseNumber } from "./phaseNumber";
import { type KnownPhase, listPhases, readPhase, readPhaseProgress } from "./phases";
import { PlanningFolder } from "./planningFolder";
import { parseRoadmap } from "./roadmap";
import { type Gsd, type GsdOperation, gsdSchema, type Phase, type PhaseProgress, type ProjectProgress } from "./schema";
import { parseState } from "./state";

export const MAX_ITEMS = 100;
const MAX_TEXT_LENGTH = 600;

export interface GsdQuery {
  op: GsdOperation;
  /** For the `phase` operation: a number or a name. By default, the current phase. */
  phase?: string;
  folder?: string;
}

const OPERATIONS: Record<GsdOperation, (planning: PlanningFolder, query: GsdQuery) => Promise<unknown>> = {
  async state(planning) {
    const state = parseState(planning.shownPath("STATE.md"), await planning.require("STATE.md"));
    if (!state.phase && !state.status) planning.gaps.add(`No phase or status was recognised in ${state.path}.`);
    return state;
  },
  async roadmap(planning) {
    const path = planning.shownPath("ROADMAP.md");
    const roadmap = parseRoadmap(await planning.require("ROADMAP.md"));
    if (roadmap.phases.length === 0) planning.gaps.add(`No phase was recognised in ${path}.`);
    return { path, ...roadmap };
  },
  progress: readProgress,
  phase: (planning, { phase = "" }) => readWantedPhase(planning, phase.trim()),
};

/** Answers from a get-shit-done project's `.planning` files. Writes nothing, and runs nothing. */
export async function queryGsd(
  workspace: Workspace,
  query: GsdQuery,
  signal: AbortSignal,
): Promise<{ data: Gsd; truncated: boolean }> {
  const planning = await PlanningFolder.open(workspace, query.folder, signal);
  const result = capped(await OPERATIONS[query.op](planning, query), "result", planning.gaps);
  const notes = [...planning.gaps].slice(0, MAX_ITEMS);
  return {
    data: gsdSchema.parse({ kind: "gsd", version: 1, op: query.op, result, notes }),
    truncated: notes.length > 0,
  };
}

async function readProgress(planning: PlanningFolder): Promise<ProjectProgress> {
  const phases: PhaseProgress[] = [];
  for (const phase of await knownPhases(planning)) {
    if (!phase.isArchived) phases.push(await readPhaseProgress(planning, phase));
  }
  return {
    totalPhases: phases.length,
    completedPhases: phases.filter(({ status }) => status === "complete").length,
    totalPlans: phases.reduce((sum, phase) => sum + phase.totalPlans, 0),
    completedPlans: phases.reduce((sum, phase) => sum + phase.completedPlans, 0),
    phases,
  };
}

async function readWantedPhase(planning: PlanningFolder, typed: string): Promise<Phase> {
  const phases = await knownPhases(planning);
  const isCurrent = /^(current|)$/i.test(typed);
  const wanted = isCurrent ? parseState("", (await planning.read("STATE.md")) ?? "").phaseNumber : typed;
  const words = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, " ")
      .trim();
  const phase =
    wanted &&
    (phases.find(({ number }) => number === leadingPhaseNumber(wanted)) ??
      phases.find(({ name }) => words(name) === words(wanted)));
  if (phase) return readPhase(planning, phase);

  const numbers = shorten(phases.map(({ number }) => number).join(", "), MAX_TEXT_LENGTH);
  throw new AssayError(
    "INVALID_ARGS",
    isCurrent ? "STATE.md names no current phase that the plan has." : "The plan has no such phase.",
    numbers ? `Give one of these as phase: ${numbers}.` : "It has no phases yet.",
  );
}

async function knownPhases(planning: PlanningFolder): Promise<KnownPhase[]> {
  const hasFolders = (await planning.list("phases")).length > 0;
  const text = hasFolders ? await planning.read("ROADMAP.md") : await planning.require("ROADMAP.md");
  if (text === undefined) planning.gaps.add("ROADMAP.md was not read, so only phases with a folder are known.");
  return listPhases(planning, parseRoadmap(text ?? "").phases);
}

/** A copy without absent fields, with long texts shortened, and with the last, most recent items of long lists. */
function capped(value: unknown, name: string, gaps: Set<string>): unknown {
  if (typeof value === "string") {
    if (value.length > MAX_TEXT_LENGTH) gaps.add(`Long text in ${name} was shortened.`);
    return shorten(value, MAX_TEXT_LENGTH);
  }
  if (Array.isArray(value)) {
    if (value.length > MAX_ITEMS) gaps.add(`Only the last ${MAX_ITEMS} of ${value.length} ${name} are listed.`);
    return value.slice(-MAX_ITEMS).map((item) => capped(item, name, gaps));
  }
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(fields.map(([key, item]) => [key, capped(item, key, gaps)]));
}
