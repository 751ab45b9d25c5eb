import type * as vscode from "vscode";
import { errorEnvelope } from "../../skills/envelope";
import { JOBS } from "../../skills/jobs";
import { withSignal } from "../cancellation";
import type { Session } from "../session";
import { Exchange, historyOf } from "./exchange";
import { answerFreeForm } from "./freeForm";
import { readReferences } from "./references";
import { runSlashCommand } from "./slashCommands";

export function chatHandler(session: Session): vscode.ChatRequestHandler {
  return (request, context, stream, token) =>
    withSignal(token, async (signal) => {
      const exchange = new Exchange(stream);
      try {
        const workspace = await session.host.workspace(session.host.settings());
        const referenced = await readReferences(request, workspace, signal);
        for (const notice of referenced.notices) exchange.notice(notice);
        const scope = { request, session, exchange, workspace, token, signal };
        const job = JOBS.find((name) => name === request.command);
        if (job) await runSlashCommand(job, referenced, scope);
        else await answerFreeForm(referenced, await historyOf(context), scope);
      } catch (error) {
        if (!signal.aborted) exchange.card({ envelope: errorEnvelope(error), uriOf: () => undefined });
      }
      return exchange.finish();
    });
}
