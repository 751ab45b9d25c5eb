import type { Document, Location } from "../core/document";
import type { Finding } from "../findings/report";

/**
 * A trace has one step for each line, and so can omit what else the line does to the value. Here each step quotes its
 * whole lines, and the chained calls below them. These quotes are not masked, and must not be shown.
 */
export async function withWholeSteps(
  finding: Finding,
  read: (path: string) => Promise<Document | undefined>,
): Promise<Finding> {
  const widen = async (step: Location): Promise<Location> => {
    const document = await read(step.path);
    if (!document) return step;
    const [start, end] = document.offsetsOf(step);
    const [rest = ""] = /^.*(\n\s*\..*)*/.exec(document.text.slice(end)) ?? [];
    return { ...step, quote: document.text.slice(document.lineStart(document.lineAt(start)), end) + rest };
  };
  return { ...finding, trace: await Promise.all((finding.trace ?? []).map(widen)) };
}
