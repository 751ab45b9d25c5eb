// The entry of dist/serviceWorker.js.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Settings } from "../../core/settings";
import { keepWorkersWarm } from "../../host/workers/pool";
import type { Report } from "../../findings/report";
import { SkillRunner } from "../../skills/runner";
import { Workspace } from "../../workspace/workspace";
import {
  type Answers,
  type FromThread,
  type Question,
  type Settled,
  type ThreadData,
  type ToThread,
  unsettle,
} from "./messages";

const PARTIAL_REPORT_GAP_MS = 300;

const port = parentPort as MessagePort;
const post = (message: FromThread) => port.postMessage(message);
const running = new Map<number, AbortController>();
const asked = new Map<number, (answer: Settled<unknown>) => void>();
let questions = 0;
let latestSettings: Settled<Settings>;

// A save must not wait for a parser to load.
keepWorkersWarm();

const runner = new SkillRunner({
  storage: (workerData as ThreadData).storage,
  settings: () => unsettle(latestSettings),
  workspace: async (settings) => Workspace.open(await ask({ what: "workspace", settings })),
  connection: (settings) => ask({ what: "connection", settings }),
  log: (line) => post({ type: "log", line }),
});

port.on("message", (message: ToThread) => {
  if (message.type === "call") void run(message);
  else if (message.type === "cancel") running.get(message.id)?.abort();
  else asked.get(message.id)?.(message.answer);
});

async function run({ id, call, settings, savesBaseline }: Extract<ToThread, { type: "call" }>): Promise<void> {
  latestSettings = settings;
  const controller = new AbortController();
  running.set(id, controller);
  const partials = spacedOut((report: Report) => post({ type: "partial", id, report }));
  const saveBaseline = (text: string) => ask({ what: "saveBaseline", callId: id, text });
  const envelope = await runner.call({
    ...call,
    userOptions: savesBaseline ? { ...call.userOptions, saveBaseline } : call.userOptions,
    signal: controller.signal,
    onProgress: (progress) => post({ type: "progress", id, progress }),
    onPartialReport: partials.send,
  });
  partials.stop();
  running.delete(id);
  post({ type: "done", id, envelope });
}

async function ask<What extends keyof Answers>(question: Question & { what: What }): Promise<Answers[What]> {
  const id = (questions += 1);
  const answer = await new Promise<Settled<unknown>>((resolve) => {
    asked.set(id, resolve);
    post({ type: "ask", id, question });
  });
  asked.delete(id);
  return unsettle(answer) as Answers[What];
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
