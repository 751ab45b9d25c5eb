import * as vscode from "vscode";
import { escapeMarkdown } from "../core/markdown";
import { count } from "../core/text";
import { isCancelled } from "../skills/envelope";
import { fitEnvelope } from "../skills/fitEnvelope";
import { offeredTools, TOOLS } from "../skills/registry";
import type { Skill } from "../skills/skill";
import type { Session } from "./session";

type Input = Record<string, unknown>;

/** Tool names are global in VS Code. */
export function registeredName(name: string): string {
  return `assay_${name}`;
}

/** Every tool stays registered, because a false `when` does not block one: the call path's gate does. */
export function editorTools(session: Session): Map<string, vscode.LanguageModelTool<Input>> {
  return new Map(TOOLS.map((skill) => [registeredName(skill.name), editorTool(session, skill)]));
}

function editorTool(session: Session, skill: Skill): vscode.LanguageModelTool<Input> {
  return {
    prepareInvocation: async ({ input }, token) => ({
      invocationMessage: skill.title,
      confirmationMessages: await confirmFolderScan(session, skill, input ?? {}, token),
    }),
    invoke: async ({ input, tokenizationOptions: reader }, token) => {
      const { envelope } = await session.call({ name: skill.name, args: input, caller: "agent" }, token);
      if (isCancelled(envelope)) throw new vscode.CancellationError();
      const fitted =
        reader && (await fitEnvelope(envelope, reader.tokenBudget, (text) => reader.countTokens(text, token)));
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(JSON.stringify(fitted ?? envelope))]);
    },
  };
}

/** A call that is going to be refused needs no confirmation. */
async function confirmFolderScan(session: Session, skill: Skill, input: Input, token: vscode.CancellationToken) {
  if (skill.name !== "pentest_folder" || input.preview === true) return undefined;
  if (!offeredTools(session.host.settings()).includes(skill) || !skill.args.safeParse(input).success) return undefined;
  const { envelope } = await session.call(
    { name: skill.name, args: { ...input, preview: true }, caller: "user" },
    token,
  );
  if (!("data" in envelope) || envelope.data.kind !== "preview") return undefined;
  const folder = input.folder === "." ? "this project" : escapeMarkdown(String(input.folder));
  return {
    title: "Scan a folder",
    message: `Scan ${count(envelope.data.files.length, "file")} in ${folder} for security flaws? This can take minutes.`,
  };
}
