import { oneLine, shorten } from "../core/text";
import type { ChatModel, ChatTurn, IdentifiedCall } from "./chatModel";

// A small model reaches for the label that is nearest to the user's own words, so each intent has several.
const LABELS = {
  bugs: ["correctness check", "bug hunt"],
  security: ["security audit", "secrets search"],
  routes: ["route list", "endpoint list"],
  score: ["prompt rating", "skill rating", "agent rating"],
  plan: ["plan assessment"],
  commands: ["project commands", "project languages"],
  generate: ["new validate.md"],
  progress: ["roadmap status"],
  chat: ["general knowledge", "general advice", "small talk", "writing task", "follow-up"],
} as const;

/** What a user wants done. `chat` needs no tool. */
export type Intent = keyof typeof LABELS;

const EXAMPLES: [message: string, label: (typeof LABELS)[Intent][number]][] = [
  ["Could an attacker abuse api/export.go?", "security audit"],
  ["What is the difference between a list and a tuple?", "general knowledge"],
  ["Is this correct?", "correctness check"],
  ["Is helper.agent.md well written?", "agent rating"],
  ["Good morning!", "small talk"],
  ["What does CSRF stand for?", "general knowledge"],
  ["Which command lints this repository?", "project commands"],
  ["Check views.py for XSS or injection.", "security audit"],
  ["Which phase are we in?", "roadmap status"],
  ["Find what is broken in lib/tree.rb", "bug hunt"],
  ["Tell me more about the first finding.", "follow-up"],
  ["Create a validation file for this repository.", "new validate.md"],
  ["How should I store passwords?", "general advice"],
  ["Would the steps in rollout.md work?", "plan assessment"],
  ["Did we commit any API keys?", "secrets search"],
  ["Which endpoints can be called without logging in?", "endpoint list"],
  ["Write a commit message for a typo fix.", "writing task"],
  ["Can you go over my sorting function?", "correctness check"],
  ["Rate my translation prompt.", "prompt rating"],
  ["What is this project built with?", "project languages"],
  ["Is my signup form secure?", "security audit"],
  ["Could my triage skill be better?", "skill rating"],
  ["Review app/models/user.rb", "correctness check"],
  ["How do I build and test this?", "project commands"],
  ["Why is global state discouraged?", "general knowledge"],
  ["Scan the handlers folder.", "security audit"],
  ["What is a buffer overflow?", "general knowledge"],
  ["When is a message queue the right choice?", "general advice"],
];

// A small model follows a list that it continues better than the same examples in a conversation.
const LIST = `Messages from a programmer, each with its kind.

${EXAMPLES.map(([message, label]) => `Message: ${message}\nKind:\n"${label}"\n\n`).join("")}`;

const MAX_REQUEST_LENGTH = 1000;
const MAX_REPLY_TOKENS = 100;

/** The model picks one of `intents`. A server that ignores the schema lets it write calls instead. */
export async function askIntent(
  model: ChatModel,
  request: string,
  intents: readonly Intent[],
  signal: AbortSignal,
): Promise<{ intent?: Intent; written: IdentifiedCall[] }> {
  const text = `${LIST}Message: ${shorten(oneLine(request), MAX_REQUEST_LENGTH)}\nKind:\n`;
  const format = { enum: intents.flatMap((intent) => LABELS[intent]) };
  let reply = "";
  const turn: ChatTurn = { messages: [{ role: "user", text }], format, isRaw: true, maxTokens: MAX_REPLY_TOKENS };
  const { calls } = await model.send(turn, (piece) => (reply += piece), signal);
  const [, picked] = /"(.*?)"/.exec(reply) ?? [];
  const intent = intents.find((candidate) => LABELS[candidate].some((label) => label === picked));
  return { intent, written: calls };
}
