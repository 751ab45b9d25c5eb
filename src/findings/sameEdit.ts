// Findings that one edit would mend are shown together. Each keeps its own id, and counts by itself.
import { counts } from "./grades";
import { locationLabel } from "./labels";
import type { Finding, FindingDraft } from "./report";

/** Takes them worst first. The first of a group leads it, and the others name that one. */
export function withSameEdits<Each extends FindingDraft & Pick<Finding, "id">>(findings: readonly Each[]): Each[] {
  const leaders = new Map<string, string>();
  return findings.map((finding) => {
    const { id, rule, flow } = finding;
    if (flow?.edit === undefined) return finding;
    const key = `${rule} ${counts(finding)} ${flow.edit}`;
    const mendedWith = leaders.get(key);
    if (mendedWith === undefined) leaders.set(key, id);
    return mendedWith === undefined ? finding : { ...finding, mendedWith };
  });
}

/** In their order, each with those that the same edit mends. One whose leader is not among them stands alone. */
export function bySameEdit<Each extends Finding>(findings: readonly Each[]): { finding: Each; others: Each[] }[] {
  const groups = new Map<string | Each, { finding: Each; others: Each[] }>();
  for (const finding of findings) {
    const group = finding.mendedWith === undefined ? undefined : groups.get(finding.mendedWith);
    if (group) group.others.push(finding);
    else groups.set(groups.has(finding.id) ? finding : finding.id, { finding, others: [] });
  }
  return [...groups.values()];
}

/** For a view that shows each finding whole. Those of one edit follow the first, and `sameEdit` says so. */
export function withSameEditsTogether<Each extends Finding>(
  findings: readonly Each[],
): { finding: Each; sameEdit?: string }[] {
  return bySameEdit(findings).flatMap(({ finding, others }) => {
    const place = finding.location ? ` at ${locationLabel(finding.location)}` : "";
    const sameEdit = `The edit that mends the finding${place} mends this one too.`;
    return [{ finding }, ...others.map((other) => ({ finding: other, sameEdit }))];
  });
}
