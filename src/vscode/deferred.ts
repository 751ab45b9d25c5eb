import * as vscode from "vscode";

/** By id, without `assay.`. */
export type Commands = Record<string, (...args: unknown[]) => unknown>;

/** What stands behind the manifest's contributions. */
export interface Editor {
  runCommand(id: string, args: unknown[]): Promise<unknown>;
  tool(name: string): Promise<vscode.LanguageModelTool<Input> | undefined>;
  chat: vscode.ChatRequestHandler;
  models: vscode.LanguageModelChatProvider;
  /** Stores the findings for the next window. */
  save(): Promise<void>;
}

type Input = Record<string, unknown>;

interface Contributions {
  commands: { command: string }[];
  languageModelTools: { name: string }[];
}

export const VENDOR = "assay";

/**
 * Registers a stand-in for every command, tool, participant and model provider, each of which waits for the real one.
 * So the extension is active before its libraries are loaded, and nothing that is called early is lost.
 */
export function registerStandIns(context: vscode.ExtensionContext, editor: Promise<Editor>): vscode.Disposable[] {
  const { commands, languageModelTools } = context.extension.packageJSON.contributes as Contributions;
  const participant = vscode.chat.createChatParticipant("assay.chat", async (...args) => (await editor).chat(...args));
  participant.iconPath = vscode.Uri.joinPath(context.extensionUri, "media", "icon.png");
  const toolNamed = async (name: string) => (await editor).tool(name);
  return [
    ...commands.map(({ command }) =>
      vscode.commands.registerCommand(command, async (...args) => (await editor).runCommand(command, args)),
    ),
    ...languageModelTools.map(({ name }) =>
      vscode.lm.registerTool<Input>(name, {
        prepareInvocation: async (...args) => (await toolNamed(name))?.prepareInvocation?.(...args),
        invoke: async (...args) => (await toolNamed(name))?.invoke(...args),
      }),
    ),
    participant,
    registerModels(editor.then(({ models }) => models)),
  ];
}

function registerModels(models: Promise<vscode.LanguageModelChatProvider>): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  void models.then((provider) => provider.onDidChangeLanguageModelChatInformation?.(() => changed.fire()));
  const registration = vscode.lm.registerLanguageModelChatProvider(VENDOR, {
    onDidChangeLanguageModelChatInformation: changed.event,
    provideLanguageModelChatInformation: async (...args) => (await models).provideLanguageModelChatInformation(...args),
    provideLanguageModelChatResponse: async (...args) => (await models).provideLanguageModelChatResponse(...args),
    provideTokenCount: async (...args) => (await models).provideTokenCount(...args),
  });
  // Until someone asks for the list, the Chat view has no model to select, and so calls no participant.
  void vscode.lm.selectChatModels({ vendor: VENDOR });
  return vscode.Disposable.from(registration, changed);
}
