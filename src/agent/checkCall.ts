import { posix } from "node:path";
import type { ToolCall } from "../skills/jobs";
import { findSkill, inputSchemaOf } from "../skills/registry";
import type { Workspace } from "../workspace/workspace";
import { fittingCalls } from "./fittingCalls";
import { isFromEditor, labelOf, type Mention } from "./request/mention";

export interface CallSetting {
  subjects: readonly Mention[];
  context: readonly Mention[];
  workspace: Workspace;
  toolModel: string;
}

export interface CheckedCall {
  call: ToolCall;
  /** For the user: the call does not go where the model sent it. */
  notice?: string;
  /** For the model: its path leads nowhere, and these would do. */
  alternatives?: string[];
}

/**
 * Fills in the model, and checks the path against what the request is about. A path that leads nowhere is mended only
 * when it ends in the name of one file that the user gave. Otherwise it stands, and the tool says why it fails.
 */
export async function checkCall(written: ToolCall, setting: CallSetting): Promise<CheckedCall> {
  const { subjects, context, workspace, toolModel } = setting;
  const call = withModel(written, toolModel);
  const typed = call.args.sourcePath ?? call.args.folder;
  if (typeof typed !== "string") return { call };

  const entry = await workspace.resolve(typed).catch(() => undefined);
  // Text that is in no file can be reached only through its label.
  const known = [...subjects, ...context.filter(({ subject }) => "text" in subject)];
  const candidates = known.flatMap((mention) => {
    const fitting = Object.values(fittingCalls(mention.subject, toolModel)).find(({ name }) => name === call.name);
    if (!fitting || mention.by === "missing") return [];
    const { sourcePath, folder, ...otherArgs } = call.args;
    return [{ mention, label: labelOf(mention.subject), call: { ...call, args: { ...fitting.args, ...otherArgs } } }];
  });
  const exact = candidates.find(({ label }) => label === (entry?.path ?? typed));
  if (exact || entry) return { call: exact?.call ?? call };

  const name = posix.basename(typed.replaceAll("\\", "/"));
  const [meant, ...rivals] = candidates.filter(
    ({ mention, label }) => !isFromEditor(mention) && posix.basename(label) === name,
  );
  if (!meant || rivals.length > 0) return { call, alternatives: candidates.map(({ label }) => label) };
  return { call: meant.call, notice: `The model asked for ${typed}. Assay takes ${meant.label} for it.` };
}

/** A model writes "auto" for "no preference", and the user's setting is one. */
function withModel(call: ToolCall, toolModel: string): ToolCall {
  const skill = findSkill(call.name, "agent");
  if (!skill || !("model" in (inputSchemaOf(skill).properties ?? {}))) return call;
  const model = call.args.model ?? "auto";
  return { ...call, args: { ...call.args, model: model === "auto" ? toolModel : model } };
}
