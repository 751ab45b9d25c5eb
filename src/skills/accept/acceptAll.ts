import { throwIfAborted } from "../../core/errors";
import { groupBy } from "../../core/groupBy";
import { count } from "../../core/text";
import { candidatesIn, type Surveyed } from "../../findings/acceptance";
import { type BaselineEntry, formatBaseline, parseBaseline, withPaths } from "../../findings/baselineFile";
import type { SkillContext } from "../skill";
import type { AllRequest } from "../tools/accept";
import { type Acceptance, baselineFor } from "./acceptFinding";
import { repeat, takeAsSeen } from "./findAgain";

/** Each job updates the entries that the one before it has left, so a flaw that both find gets one. */
export async function acceptAll({ folder, jobs, others }: AllRequest, context: SkillContext): Promise<Acceptance> {
  const { path, prefix, text = "" } = await baselineFor(`${(await context.workspace.resolve(folder)).path}/`, context);
  let entries: readonly BaselineEntry[] = parseBaseline(path, text).map((entry) =>
    withPaths(entry, (each) => prefix + each),
  );
  let [accepted, dropped] = [0, 0];
  const updateWith = async (look: (surveying: SkillContext) => Promise<void>) => {
    const surveys: Surveyed[] = [];
    await look({ ...context, survey: { entries, onAnalysed: (each) => void surveys.push(each) } });
    throwIfAborted(context.signal);
    for (const surveyed of surveys) {
      const { baseline, drafts } = surveyed;
      const known = baseline.match(drafts);
      const [shown] = candidatesIn(surveyed);
      accepted += shown.filter((each) => each.finding.location && !each.drafts.every((one) => known.has(one))).length;
      dropped += baseline.staleAfter(drafts).length;
      entries = baseline.updatedWith(drafts);
    }
  };
  for (const job of jobs) await updateWith((surveying) => repeat({ job, path: folder }, surveying));
  for (const [job, group] of groupBy(others, ({ job }) => job)) {
    const seen = group.map((each) => each.seen);
    // These are open, so an entry with their code was written for an equal finding.
    const earlier = entries;
    entries = [];
    await updateWith((surveying) => takeAsSeen(seen, job, surveying));
    entries = [...earlier, ...entries];
  }

  const own = entries.filter((entry) => entry.path.startsWith(prefix));
  const stale = dropped > 0 ? `, and dropped ${count(dropped, "stale entry", "stale entries")}` : "";
  return {
    path,
    text: formatBaseline(own.map((entry) => withPaths(entry, (each) => each.slice(prefix.length)))),
    summary: `Accepted ${count(accepted, "finding")} in ${path}${stale}.`,
  };
}
