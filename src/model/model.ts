import type { ChatRequest, ChatResponse, GenerateResponse, Message, Ollama, Tool, ToolCall } from "ollama/browser";
import PQueue from "p-queue";
import { abortReason, problemOf } from "../core/errors";
import { Cache } from "./cache";
import type { InstalledModel } from "./catalog";
import type { Connection } from "./connection";
import { chooseContextSize, type ContextSize } from "./contextSize";
import { defuseControlTokens } from "./controlTokens";
import { ContextOverflowError } from "./failures";
import { withOllama } from "./transport";
import { reasonToDistrust } from "./trust";

export interface ModelOptions {
  contextTokens: number;
  concurrency: number;
  /** Absent when caching is off. */
  cacheFolder?: string;
}

export interface Completion {
  messages: Message[];
  maxTokens: number;
  /** A JSON schema for the reply. It leaves no room for tool calls. */
  format?: object;
  tools?: Tool[];
  think?: boolean | "low";
  /** The model continues the messages' text as it stands, with no chat template around it. */
  isRaw?: boolean;
  temperature?: number;
}

export interface ReplyListener {
  /** Returning "stop" ends the reply there. */
  onText?: (text: string) => "stop" | void;
  onToolCall?: (call: ToolCall) => void;
}

export interface Ending {
  reason: "done" | "length" | "stopped";
  promptTokens: number;
  replyTokens: number;
}

const SEED = 1;
const queuesByServer = new Map<string, PQueue>();

/** One installed model on one server. All its requests share their load options, so it loads once. */
export class Model {
  readonly name: string;
  readonly context: ContextSize;
  readonly distrustReason?: string;
  /** Absent too when the server gives no digest, as nothing would then tell one model from its successor. */
  readonly cache?: Cache;

  constructor(
    readonly installed: InstalledModel,
    private readonly connection: Connection,
    readonly options: ModelOptions,
  ) {
    this.name = installed.name;
    this.context = chooseContextSize(installed, options.contextTokens);
    this.distrustReason = reasonToDistrust(installed);
    this.cache = options.cacheFolder && installed.digest ? new Cache(options.cacheFolder) : undefined;
  }

  can(capability: "tools" | "vision" | "thinking"): boolean {
    return this.installed.capabilities.includes(capability);
  }

  /** The same model with no cache and no earlier result, so that every check of it is run alike. */
  onTrial(): Model {
    const options = { ...this.options, cacheFolder: undefined };
    return new Model({ ...this.installed, check: undefined }, this.connection, options);
  }

  async preload(signal: AbortSignal): Promise<void> {
    await withOllama(this.connection, signal, (ollama) => ollama.chat({ ...this.loadOptions(), messages: [] }));
  }

  /** Waits for its turn, then streams one reply. A reply that breaks off is an error. */
  async complete(completion: Completion, listener: ReplyListener, signal: AbortSignal): Promise<Ending> {
    const exchange = async (ollama: Ollama) => relay(await this.send(ollama, completion), listener);
    try {
      const ending = await this.queue().add(() => withOllama(this.connection, signal, exchange), { signal });
      this.connection.onModelUse?.({ model: this.name });
      return ending;
    } catch (error) {
      if (signal.aborted) throw abortReason(signal);
      const isFaultOfText = error instanceof ContextOverflowError;
      if (!isFaultOfText) this.connection.onModelUse?.({ model: this.name, problem: problemOf(error) });
      throw error;
    }
  }

  private send(ollama: Ollama, { maxTokens, format, tools, think = false, temperature = 0, ...rest }: Completion) {
    const messages = rest.messages.map((message) => ({ ...message, content: defuseControlTokens(message.content) }));
    const load = this.loadOptions();
    const request = {
      ...load,
      stream: true as const,
      format: this.installed.isCloud ? undefined : format,
      think: this.can("thinking") && think,
      options: { ...load.options, num_predict: maxTokens, temperature, seed: SEED },
    };
    if (rest.isRaw)
      return ollama.generate({ ...request, raw: true, prompt: messages.map(({ content }) => content).join("\n\n") });
    // With thinking off, /api/chat drops the schema for some thinking models. /api/generate honours both.
    if (request.format && this.can("thinking") && !think) return ollama.generate({ ...request, ...flatten(messages) });
    return ollama.chat({ ...request, messages, tools });
  }

  private loadOptions(): Pick<ChatRequest, "model" | "options"> & { truncate: false; shift?: false } {
    // Left to itself, Ollama silently drops the beginning of a prompt that is too long.
    const shift = this.context.isAdopted ? undefined : false;
    return { model: this.name, truncate: false, shift, options: { num_ctx: this.context.tokens } };
  }

  private queue(): PQueue {
    const { baseUrl } = this.connection.address;
    const queue = queuesByServer.get(baseUrl) ?? new PQueue();
    queuesByServer.set(baseUrl, queue);
    queue.concurrency = this.options.concurrency;
    return queue;
  }
}

async function relay(chunks: AsyncIterable<ChatResponse | GenerateResponse>, listener: ReplyListener): Promise<Ending> {
  let replyTokens = 0;
  for await (const chunk of chunks) {
    replyTokens += 1;
    const message: Partial<Message> = "message" in chunk ? chunk.message : { content: chunk.response };
    if (message.content && listener.onText?.(message.content) === "stop") break;
    message.tool_calls?.forEach((call) => listener.onToolCall?.(call));
    if (chunk.done) {
      const reason = chunk.done_reason === "length" ? "length" : "done";
      return { reason, promptTokens: chunk.prompt_eval_count ?? 0, replyTokens: chunk.eval_count ?? replyTokens };
    }
  }
  return { reason: "stopped", promptTokens: 0, replyTokens };
}

/** For /api/generate, which takes one turn. Any before the last are examples, and join the system prompt. */
function flatten(messages: Message[]): { system: string; prompt: string; images?: string[] } {
  const { content = "", images } = messages.at(-1) ?? {};
  const labels: Record<string, string> = { user: "An example message:\n", assistant: "Your reply:\n" };
  const earlier = messages.slice(0, -1).map((message) => (labels[message.role] ?? "") + message.content);
  return { system: earlier.join("\n\n"), prompt: content, images: images as string[] | undefined };
}
