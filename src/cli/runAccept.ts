import { resolve } from "node:path";
import { saveBaseline } from "../findings/saveBaseline";
import { ambiguousId } from "../skills/accept/findAgain";
import { type AcceptRequest, checkId } from "../skills/tools/accept";
import { callFromTerminal } from "./call";
import { checkBaseline, checkLog } from "./destinations";
import { verdictOf } from "./exitStatus";
import { type HostOptions, terminalHost } from "./host";
import { printResult } from "./output";
import { RecentRuns, type Sighting } from "./recentRuns";
import { locate } from "./runJob";

export interface AcceptOptions extends HostOptions {
  reason: string;
  expires?: string;
  changes?: string;
  baseline?: string;
}

type Search = Pick<AcceptRequest, "id" | "runs" | "seen">;

/** Resolves to the exit status. */
export async function runAccept(id: string, path: string | undefined, options: AcceptOptions): Promise<number> {
  const { root, reason, expires, changes, baseline } = options;
  checkId(id);
  const target = path === undefined ? undefined : locate(path, resolve(root));
  await checkLog({ ...options, target });
  const file = await checkBaseline({ ...options, target });
  const host = terminalHost(options);
  const { cacheFolder } = host.storage;
  const sightings = cacheFolder ? await new RecentRuns(cacheFolder, root).find(id.trim().toLowerCase()) : [];
  const args = { ...searchFor(id, sightings, target, changes), reason, expires };
  const userOptions = { baselineFile: baseline === undefined ? undefined : file };
  const envelope = await callFromTerminal({ name: "baseline_accept", args, userOptions }, host);
  if ("data" in envelope && envelope.data.kind === "acceptance") await saveBaseline(file, envelope.data.text);
  await printResult(envelope, { root, format: "text" });
  return verdictOf(envelope, {}).status;
}

/** In the run that the user describes, then in the one that showed it here, and last in the whole project. */
function searchFor(id: string, sightings: Sighting[], path: string | undefined, changes: string | undefined): Search {
  const [sighting, ...others] = sightings;
  if (others.length > 0) {
    throw ambiguousId(
      id,
      sightings.map(({ seen }) => seen),
    );
  }
  const jobs = sighting ? [sighting.run.job] : (["scan", "review"] as const);
  const described = jobs.map((job) => ({ job, path: path ?? ".", changes }));
  if (!sighting) return { id, runs: described };
  const { run, seen } = sighting;
  const isDescribed = path !== undefined || changes !== undefined;
  return { id: seen.id, seen, runs: [...(isDescribed ? described : []), run, { job: run.job, path: "." }] };
}
