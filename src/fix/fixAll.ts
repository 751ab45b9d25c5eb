import type { Document } from "../core/document";
import { AssayError, throwIfAborted } from "../core/errors";
import { count } from "../core/text";
import type { Work } from "../core/work";
import { locationLabel } from "../findings/labels";
import type { Finding } from "../findings/report";
import type { MaskedView } from "../workspace/maskedView";
import { inOrder, type TextChange } from "./candidate";
import { checkTogether } from "./checkFix";
import type { Fix } from "./payload";
import { type FixRequest, proposeFix } from "./proposeFix";

export interface FileFixRequest<Job> extends Pick<FixRequest, "document" | "read"> {
  findings: readonly { job: Job; finding: Finding }[];
  /** What a job's analysis finds when the file has this text. */
  analyse(document: Document, job: Job): Promise<Finding[]>;
}

interface Repair<Job> {
  job: Job;
  finding: Finding;
  changes: TextChange[];
}

/** Every fix that code can write, each checked by itself and then beside the others. No model is asked. */
export async function fixAll<Job>(request: FileFixRequest<Job>, work: Work & { view: MaskedView }): Promise<Fix> {
  const { document, findings } = request;
  const before = new Map<Job, Finding[]>();
  for (const job of new Set(findings.map(({ job }) => job))) before.set(job, await request.analyse(document, job));
  const analyserOf = (job: Job) => async (version: Document) =>
    (version === document && before.get(job)) || request.analyse(version, job);

  const repairs: Repair<Job>[] = [];
  for (const [done, { job, finding }] of findings.entries()) {
    const where = finding.location ? locationLabel(finding.location) : document.path;
    work.onProgress({ message: `Looking for a fix at ${where}`, done, total: findings.length });
    const single = { ...request, finding, analyse: analyserOf(job), chooseModel: async () => undefined };
    const changes = await changesByRule(single, { ...work, onProgress: () => undefined });
    if (changes) repairs.push({ job, finding, changes });
  }

  work.onProgress({ message: "Checking the fixes together" });
  const holdTogether = async (some: Repair<Job>[]) => {
    for (const job of before.keys()) {
      const repaired = some.filter((each) => each.job === job).map(({ finding }) => finding);
      const check = { document, analyse: analyserOf(job), signal: work.signal };
      if (!(await checkTogether(changesOf(some), repaired, check))) return false;
    }
    return true;
  };
  const chosen = repairs.length < 2 || (await holdTogether(repairs)) ? repairs : await oneByOne(repairs, holdTogether);
  throwIfAborted(work.signal);
  if (chosen.length === 0) {
    const message = `No rule can safely fix ${findings.length === 1 ? "the finding" : "any of the findings"} in ${document.path}.`;
    throw new AssayError("INVALID_ARGS", message, "Propose a Fix on one of them says why, or asks the model.");
  }
  return describe(chosen, findings.length, await work.view.of(document));
}

async function changesByRule(
  request: FixRequest,
  work: Work & { view: MaskedView },
): Promise<TextChange[] | undefined> {
  try {
    const { fix } = await proposeFix(request, work);
    if (fix.author !== "rule") return undefined;
    return fix.edits.map(({ location, replacement }) => {
      const [start, end] = request.document.offsetsOf(location);
      return { start, end, text: replacement };
    });
  } catch (error) {
    throwIfAborted(work.signal);
    if (error instanceof AssayError) return undefined;
    throw error;
  }
}

async function oneByOne<Item>(items: Item[], holdTogether: (some: Item[]) => Promise<boolean>): Promise<Item[]> {
  const kept = items.slice(0, 1);
  for (const item of items.slice(1)) if (await holdTogether([...kept, item])) kept.push(item);
  return kept;
}

/** Two fixes may need the same import. */
function changesOf(repairs: readonly Repair<unknown>[]): TextChange[] {
  const all = repairs.flatMap(({ changes }) => changes);
  return inOrder([...new Map(all.map((change) => [JSON.stringify(change), change])).values()]);
}

function describe(repairs: readonly Repair<unknown>[], total: number, masked: Document): Fix {
  const titles = [...new Set(repairs.map(({ finding }) => finding.title))].join("; ");
  const left = total - repairs.length;
  return {
    kind: "fix",
    version: 1,
    description: `Fixes ${count(repairs.length, "finding")}: ${titles}.${left > 0 ? ` No rule can fix the other ${left === 1 ? "one" : left}.` : ""}`,
    author: "rule",
    edits: changesOf(repairs).map(({ start, end, text }) => ({
      location: masked.locate(start, end),
      replacement: text,
    })),
    checked: "Each fix was checked by itself, and all of them together: analysis finds nothing new.",
    repairs: repairs.map(({ finding }) => finding.id),
  };
}
