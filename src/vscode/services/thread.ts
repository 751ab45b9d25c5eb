// The entry of dist/serviceWorker.js.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Settings } from "../../core/settings";
import { keepWorkersWarm } from "../../host/workers/pool";
import type { Report } from "../../findings/report";
import type { Envelope } from "../../skills/envelope";
import { SkillRunner } from "../../skills/runner";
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

const PARTIAL_REPORT_GAP_MS = 300;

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

async function run(id: number, { call, settings, savesBaseline }: ThreadRequest): Promise<Envelope> {
  latestSettings = settings;
  const controller = new AbortController();
  running.set(id, controller);
  const partials = spacedOut((report: Report) => void editor.partialReport.asEvent(id, report));
  const saveBaseline = async (text: string) => unsettle(await editor.saveBaseline(id, text));
  const envelope = await runner.call({
    ...call,
    userOptions: savesBaseline ? { ...call.userOptions, saveBaseline } : call.userOptions,
    signal: controller.signal,
    onProgress: (progress) => void editor.progress.asEvent(id, progress),
    onPartialReport: partials.send,
    onRemedies: (remedies) => void editor.remedies.asEvent(id, remedies),
  });
  partials.stop();
  running.delete(id);
  return envelope;
}

/** Each partial report holds all before it, so of a burst only the first and the last need to be sent. */
function spacedOut(deliver: (report: Report) => void) {
  let waiting: Report | undefined;
  let pause: NodeJS.Timeout | undefined;
  const send = (report: Report): void => {
    waiting = pause && report;
    if (pause) return;
    deliver(report);
    pause = setTimeout(() => {
      pause = undefined;
      if (waiting) send(waiting);
    }, PARTIAL_REPORT_GAP_MS);
  };
  return { send, stop: () => clearTimeout(pause) };
}
