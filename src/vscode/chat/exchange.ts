import * as vscode from "vscode";
import type { ChatMessage } from "../../agent/chatModel";
import { digestOf } from "../../agent/digest";
import { SafeMarkdown } from "../../agent/safeMarkdown";
import { escapeMarkdown } from "../../core/markdown";
import { maskText } from "../../core/secrets";
import type { Progress } from "../../core/work";
import { isCancelled } from "../../skills/envelope";
import type { Result } from "../session";
import { showCard } from "./card";
import { ProgressLine } from "./progressLine";

const REMEMBERED_RESULT_TOKENS = 1500;
const INFORMATION_LEVEL = 0;

/** Writes one response, and keeps a plain record of it for later turns, because cards and anchors do not read well. */
export class Exchange {
  private readonly answer: SafeMarkdown;
  private readonly step: ProgressLine;
  private record = "";
  private isFinished = false;

  constructor(readonly stream: vscode.ChatResponseStream) {
    this.answer = new SafeMarkdown((markdown) => stream.markdown(markdown));
    this.step = new ProgressLine((message) => {
      // The view keeps every line of progress until something else follows it.
      stream.markdown("");
      stream.progress(escapeMarkdown(message));
    });
  }

  text(piece: string): void {
    this.step.clear();
    this.record += piece;
    this.answer.add(piece);
  }

  notice(text: string): void {
    this.endPart();
    this.stream.markdown(`_${escapeMarkdown(text)}_\n\n`);
  }

  progress({ message }: Progress): void {
    if (!this.isFinished) this.step.set(message);
  }

  card(result: Result): void {
    if (isCancelled(result.envelope)) return;
    this.endPart();
    showCard(this.stream, result);
    this.record += `\n${digestOf(result.envelope, REMEMBERED_RESULT_TOKENS)}\n`;
  }

  finish(): vscode.ChatResult {
    this.endPart();
    this.isFinished = true;
    return { metadata: { record: this.record.trim() } };
  }

  /** After Stop, the view takes nothing more from the stream, and still shows a result's error details. */
  finishAsStopped(): vscode.ChatResult {
    // `level` is missing from the stable typings. Without it, the words show as an error.
    const errorDetails = { message: "Stopped before it was finished.", level: INFORMATION_LEVEL };
    return { ...this.finish(), errorDetails };
  }

  private endPart(): void {
    this.step.clear();
    this.answer.flush();
  }
}

export async function historyOf({ history }: vscode.ChatContext): Promise<ChatMessage[]> {
  const messages = history.map(async (turn): Promise<ChatMessage> => {
    if (turn instanceof vscode.ChatResponseTurn)
      return { role: "assistant", text: String(turn.result.metadata?.record ?? "") };
    return { role: "user", text: await maskText(`${turn.command ?? ""} ${turn.prompt}`.trim()) };
  });
  return (await Promise.all(messages)).filter(({ text }) => text);
}
