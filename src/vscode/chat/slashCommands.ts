import type * as vscode from "vscode";
import { callFor, type Job, type ToolCall } from "../../skills/jobs";
import type { Session } from "../session";
import type { Exchange } from "./exchange";
import type { EditorMention, Referenced } from "./references";

type SlashCall = ToolCall & Pick<EditorMention, "inlineUri">;

export async function runSlashCommand(
  job: Job,
  referenced: Referenced,
  { session, exchange, token }: { session: Session; exchange: Exchange; token: vscode.CancellationToken },
): Promise<void> {
  for (const call of callsFor(job, referenced, session.host.settings().model)) {
    if (token.isCancellationRequested) return;
    exchange.card(
      await session.call({ ...call, caller: "user", onProgress: (step) => exchange.progress(step) }, token),
    );
  }
}

function callsFor(job: Job, { subjects, images, mode }: Referenced, model: string): SlashCall[] {
  if (subjects.length === 0)
    return [{ name: job === "review" ? "review_run" : "pentest_scan", args: { model, images } }];
  return subjects.map(({ subject, inlineUri }) => {
    const { name, args } = callFor(job, subject, model);
    const takesImages = images.length > 0 && job !== "score" && name !== "pentest_folder";
    return { name, args: { ...args, mode, images: takesImages ? images : undefined }, inlineUri };
  });
}
