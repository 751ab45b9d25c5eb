import assert from "node:assert/strict";
import { parseSettings } from "../../src/core/settings";
import { findingsOf } from "../../src/findings/order";
import { parseAddress } from "../../src/model/address";
import { saveCheckResult } from "../../src/model/checkResults";
import { envelopeSchema } from "../../src/skills/envelope";
import { SkillRunner } from "../../src/skills/runner";
import { folderWith, workspaceAt } from "./files";
import { never, scriptedOllama } from "./model";

export const ALL_GATES_ON = {
  agentAppSkillsEnabled: true,
  agentAppSkills: { review: true, pentest: true, builderScore: true, validate: true, gsd: true },
};

/** As if each of the server's models had taken the check. */
async function recordCheck(ollama, stateFolder, hasPassed) {
  const result = { hasPassed, pairs: 20, bugsFound: hasPassed ? 15 : 1, falseAlarms: 1, unfinished: 0 };
  for (const digest of ollama.digests) {
    await saveCheckResult(stateFolder, digest, { ...result, secondsPerReview: 10, checkedAt: "2026-01-01" });
  }
}

/** The whole call path, over a temporary workspace and a scripted Ollama. Every envelope is checked against the schema. */
export async function assayWith({
  files = {},
  settings = {},
  connection = {},
  unsaved,
  useCache,
  check,
  ...script
}: any = {}) {
  const root = folderWith(files);
  const ollama = await scriptedOllama(script);
  const log = [];
  const storage = { stateFolder: folderWith(), cacheFolder: useCache ? folderWith() : undefined };
  if (check) await recordCheck(ollama, storage.stateFolder, check === "passed");
  const runner = new SkillRunner({
    storage,
    settings: () => parseSettings({ ...ALL_GATES_ON, ...settings }),
    workspace: ({ exclude }) => workspaceAt(root, { exclude, unsaved: unsaved?.(root) }),
    connection: async () => ({ address: parseAddress(ollama.url), ...connection }),
    log: (line) => log.push(line),
  });
  const call = async (name, args, options = {}) => {
    const envelope = await runner.call({ name, args, caller: "agent", signal: never, ...options });
    envelopeSchema.parse(envelope);
    return envelope;
  };
  /** Calls with "auto" unless told otherwise, and expects a report. */
  const report = async (name, args, options) => {
    const envelope = await call(name, { model: "auto", ...args }, options);
    assert.equal(envelope.type, "report-card", JSON.stringify(envelope));
    return { ...envelope.data, envelope, findings: findingsOf(envelope.data) };
  };
  return { root, ollama, log, storage, runner, call, report };
}
