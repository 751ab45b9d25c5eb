import { throwIfAborted } from "../core/errors";
import type { Settings } from "../core/settings";
import type { Envelope } from "../skills/envelope";
import type { ToolCall } from "../skills/jobs";
import { inputSchemaOf, offeredTools } from "../skills/registry";
import type { Skill } from "../skills/skill";
import { MaskedView } from "../workspace/maskedView";
import type { Workspace } from "../workspace/workspace";
import { type ChatMessage, type ChatModel, type IdentifiedCall, type ToolOffer, withTurnDeadline } from "./chatModel";
import { checkCall } from "./checkCall";
import { pruneHistory, quotedFiles, requestText, systemMessage, tokensOf } from "./conversation";
import { digestOf } from "./digest";
import { chooseCalls } from "./guidedChoice";
import type { Mention } from "./request/mention";

export interface AgentRequest {
  text: string;
  images?: string[];
  subjects: readonly Mention[];
  context: readonly Mention[];
  history: readonly ChatMessage[];
  /** The only tools that may be offered, so an empty list means none. Left out: all that the gates allow. */
  onlyTools?: readonly string[];
}

export interface AgentHost {
  model: ChatModel;
  settings: Settings;
  workspace: Workspace;
  signal: AbortSignal;
  /** Runs a tool and shows its result. Nothing, when the user declined. */
  invoke(call: ToolCall): Promise<Envelope | undefined>;
  onText(text: string): void;
  /** Something that the user should know about how the answer came about. */
  onNotice(notice: string): void;
}

const RESULT_TOKENS = { guided: 600, free: 2000, least: 100 };
const HIDDEN_ARGS = ["images", "validateContext"];

/** Lets the model call tools and answer from their results. */
export async function answer(request: AgentRequest, host: AgentHost): Promise<void> {
  await new ToolLoop(request, { ...host, model: withTurnDeadline(host.model, host.settings.timeoutSeconds) }).run();
}

class ToolLoop {
  private readonly tools: ToolOffer[];
  private readonly turn: ChatMessage[] = [];
  private readonly callsMade = new Set<string>();

  constructor(
    private readonly request: AgentRequest,
    private readonly host: AgentHost,
  ) {
    const isWanted = ({ name }: Skill) => request.onlyTools?.includes(name) ?? true;
    this.tools = offeredTools(host.settings).filter(isWanted).map(toOffer);
  }

  async run(): Promise<void> {
    const { model, settings, workspace, signal } = this.host;
    const view = new MaskedView({ workspace, signal });
    const { text, subjects, context, images, onlyTools } = this.request;
    const mentions = [...subjects, ...context];
    const quoting = { maxTokens: model.maxInputTokens / 3, withGuesses: onlyTools?.length === 0 };
    const chosen = model.needsGuidance ? await this.choose() : [];
    // A tool's result says more about a file than its text would, in far fewer tokens.
    const files = chosen.length > 0 ? [] : await quotedFiles(mentions, { workspace, view, signal }, quoting);
    this.turn.push({ role: "user", text: [...files, await requestText(text, mentions, view)].join("\n\n"), images });
    if (chosen.length > 0) this.turn.push({ role: "assistant", text: "", calls: chosen });

    const freeTools = model.needsGuidance ? [] : this.tools;
    let calls = chosen.length > 0 ? chosen : await this.ask(freeTools);
    for (let round = 1; calls.length > 0 && this.tools.length > 0; round += 1) {
      const outcome = await this.runCalls(calls);
      if (outcome === "declined") return this.host.onNotice("You declined, so the tool did not run.");
      if (outcome === "repeated" || round >= settings.maxToolRounds) return this.conclude(outcome);
      calls = await this.ask(freeTools);
    }
  }

  private choose(): Promise<IdentifiedCall[]> {
    const { model, settings, signal } = this.host;
    const offeredNames = this.tools.map(({ name }) => name);
    const { text: request, subjects } = this.request;
    return chooseCalls(model, { request, subjects, offeredNames, toolModel: settings.model }, signal);
  }

  private async ask(tools: ToolOffer[]): Promise<IdentifiedCall[]> {
    const { model, signal, onText, onNotice } = this.host;
    const messages = [this.system(), ...pruneHistory(this.request.history, this.room(tools)), ...this.turn];
    let text = "";
    const collect = (piece: string) => {
      text += piece;
      onText(piece);
    };
    const { calls, isCutOff } = await model.send({ messages, tools }, collect, signal);
    if (isCutOff) onNotice("The model's answer was cut short.");
    this.turn.push({ role: "assistant", text, calls });
    return calls;
  }

  private async runCalls(calls: IdentifiedCall[]): Promise<"ran" | "repeated" | "declined"> {
    let outcome: "ran" | "repeated" = "ran";
    for (const call of calls) {
      throwIfAborted(this.host.signal);
      const result = await this.runCall(call);
      if (!result) return "declined";
      if (result === "repeated") outcome = result;
      const text = result === "repeated" ? "This call was already made. Its result is above." : this.digest(result);
      this.turn.push({ role: "tool", callId: call.id, name: call.name, text });
    }
    return outcome;
  }

  private async runCall(written: IdentifiedCall): Promise<Envelope | "repeated" | undefined> {
    const { workspace, settings, onNotice } = this.host;
    const { subjects, context } = this.request;
    const asWritten = { name: written.name.replace(/^assay_/, ""), args: written.args };
    const setting = { subjects, context, workspace, toolModel: settings.model };
    const { call, notice, alternatives = [] } = await checkCall(asWritten, setting);

    const { name, args } = call;
    const identity = JSON.stringify([
      name,
      Object.entries(args)
        .filter(([, value]) => value !== undefined)
        .sort(),
    ]);
    if (this.callsMade.has(identity)) return "repeated";
    this.callsMade.add(identity);
    if (notice) onNotice(notice);
    const envelope = await this.host.invoke(call);
    if (!envelope || envelope.ok || alternatives.length === 0) return envelope;
    return { ...envelope, hint: `Tell the user so. The request may be about: ${alternatives.join(", ")}.` };
  }

  private async conclude(outcome: "ran" | "repeated"): Promise<void> {
    if (outcome === "ran") this.host.onNotice("The limit on rounds of tool calls (assay.maxToolRounds) is reached.");
    this.turn.push({ role: "user", text: "Call no more tools. Answer now from the results above." });
    await this.ask([]);
  }

  private digest(envelope: Envelope): string {
    const wanted = this.host.model.needsGuidance ? RESULT_TOKENS.guided : RESULT_TOKENS.free;
    return digestOf(envelope, Math.max(RESULT_TOKENS.least, Math.min(wanted, this.room(this.tools) / 2)));
  }

  private room(tools: ToolOffer[]): number {
    return this.host.model.maxInputTokens - tokensOf([this.system(), tools, this.turn]);
  }

  private system(): ChatMessage {
    return systemMessage(this.tools.length > 0);
  }
}

/** The loop fills in `model`, and a model cannot write images. */
function toOffer(skill: Skill): ToolOffer {
  const { properties = {}, required = [] } = inputSchemaOf(skill);
  const inputSchema = {
    type: "object",
    properties: Object.fromEntries(Object.entries(properties).filter(([name]) => !HIDDEN_ARGS.includes(name))),
    required: required.filter((name) => name !== "model"),
  };
  return { name: skill.name, description: skill.description, inputSchema };
}
