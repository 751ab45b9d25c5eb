// The entry of dist/serviceWorker.js.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Settings } from "../../core/settings";
import { keepWorkersWarm } from "../../host/workers/pool";
import { SkillRunner } from "../../skills/runner";
import { toPieces } from "../../store/pieces";
import { callAndRecord } from "../../store/recording";
import { Workspace } from "../../workspace/workspace";
import { editorWording } from "../setup/remedies";
import {
  channelOver,
  type EditorFunctions,
  type Settled,
  type ThreadData,
  type ThreadFunctions,
  type ThreadRequest,
  unsettle,
} from "./messages";

const running = new Map<number, AbortController>();
let latestSettings: Settled<Settings>;

// A save must not wait for a parser to load.
keepWorkersWarm();

const editor = createBirpc<EditorFunctions, ThreadFunctions>(
  { call: run, cancel: (id) => running.get(id)?.abort() },
  channelOver(parentPort as MessagePort),
);

const runner = new SkillRunner({
  storage: (workerData as ThreadData).storage,
  settings: () => unsettle(latestSettings),
  workspace: async (settings) => Workspace.open(unsettle(await editor.workspace(settings))),
  connection: async (settings) => unsettle(await editor.connection(settings)),
  log: (line) => void editor.log.asEvent(line),
  wording: editorWording,
  onModelUse: (use) => void editor.modelUse.asEvent(use),
});

async function run(id: number, { call, settings }: ThreadRequest): Promise<string[]> {
  latestSettings = settings;
  const controller = new AbortController();
  running.set(id, controller);
  const outcome = await callAndRecord(runner, {
    ...call,
    signal: controller.signal,
    onProgress: (progress) => void editor.progress.asEvent(id, progress),
    onPartialOutcome: async (partial) => editor.partialOutcome.asEvent(id, await toPieces(partial)),
    onRemedies: (remedies) => void editor.remedies.asEvent(id, remedies),
  });
  running.delete(id);
  return toPieces(outcome);
}
