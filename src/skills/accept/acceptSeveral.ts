import { AssayError, throwIfAborted } from "../../core/errors";
import { count } from "../../core/text";
import { locationLabel } from "../../findings/labels";
import { byPosition } from "../../findings/order";
import { Workspace } from "../../workspace/workspace";
import type { SkillContext } from "../skill";
import type { SeveralRequest } from "../tools/accept";
import { type Acceptance, acceptFinding } from "./acceptFinding";

/** Each in the baseline that the one before it has left. Of equal findings, the first must be accepted first. */
export async function acceptSeveral({ findings, reason }: SeveralRequest, context: SkillContext): Promise<Acceptance> {
  const { folders, unsaved, exclude } = context.workspace;
  const inOrder = findings.toSorted((a, b) => byPosition(a.seen, b.seen));
  const refusals: { where: string; error: AssayError }[] = [];
  let latest: Acceptance | undefined;
  let { workspace } = context;
  for (const [done, { seen, runs }] of inOrder.entries()) {
    context.onProgress({ message: `Accepting ${locationLabel(seen.location)}`, done, total: inOrder.length });
    try {
      const quietly = { ...context, workspace, onProgress: () => undefined };
      latest = await acceptFinding({ id: seen.id, reason, seen, runs }, quietly);
    } catch (error) {
      throwIfAborted(context.signal);
      if (!(error instanceof AssayError)) throw error;
      refusals.push({ where: locationLabel(seen.location), error });
      continue;
    }
    const texts = new Map(unsaved).set(workspace.absolutePathOf(latest.path) ?? "", latest.text);
    workspace = await Workspace.open({ folders: [...folders], unsaved: texts, exclude });
  }
  const [refusal] = refusals;
  if (!latest) throw refusal?.error;
  if (findings.length === 1) return latest;
  const accepted = `Accepted ${count(findings.length - refusals.length, "finding")} in ${latest.path}.`;
  const left = refusal ? ` ${refusals.length} could not be. At ${refusal.where}: ${refusal.error.message}` : "";
  return { ...latest, summary: accepted + left };
}
