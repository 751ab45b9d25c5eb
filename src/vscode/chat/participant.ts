import { once } from "node:events";
import type * as vscode from "vscode";
import { withSignal } from "../cancellation";
import { outcomeOfError } from "../notifications";
import type { Session } from "../session";
import { Exchange, historyOf } from "./exchange";
import { answerFreeForm, type ChatScope } from "./freeForm";
import { readReferences } from "./references";
import { runSlashCommand, SLASH_COMMANDS } from "./slashCommands";

export function chatHandler(session: Session): vscode.ChatRequestHandler {
  return (request, context, stream, token) =>
    withSignal(token, async (signal) => {
      const exchange = new Exchange(stream);
      // After Stop, the editor waits only a second for the result, and the work may take longer to end.
      await Promise.race([respond({ request, session, exchange, token, signal }, context), once(signal, "abort")]);
      return signal.aborted ? exchange.finishAsStopped() : exchange.finish();
    });
}

async function respond(scope: Omit<ChatScope, "workspace">, context: vscode.ChatContext): Promise<void> {
  const { request, session, exchange, signal } = scope;
  try {
    const workspace = await session.host.workspace(session.host.settings());
    const referenced = await readReferences(request, workspace, signal);
    for (const notice of referenced.notices) exchange.notice(notice);
    const command = SLASH_COMMANDS.find((name) => name === request.command);
    if (command) await runSlashCommand(command, referenced, scope);
    else await answerFreeForm(referenced, await historyOf(context), { ...scope, workspace });
  } catch (error) {
    if (!signal.aborted) exchange.card({ ...outcomeOfError(error), uriOf: () => undefined });
  }
}
