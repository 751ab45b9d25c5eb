import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";

const amount = z.int().min(0);

/** How a model did on the buggy and fixed pairs. */
export const checkResultSchema = z.object({
  hasPassed: z.boolean(),
  /** Fewer than all, when the verdict came early. */
  pairs: amount,
  bugsFound: amount,
  falseAlarms: amount,
  /** Reviews that ran out of time, or whose reply was of no use. */
  unfinished: amount,
  /** The median. */
  secondsPerReview: z.number().min(0),
  checkedAt: z.string(),
});

const pairResultSchema = z.object({
  name: z.string(),
  fingerprint: z.string(),
  isBugFound: z.boolean(),
  isFalseAlarm: z.boolean(),
  unfinished: amount,
  /** For each of its reviews. */
  seconds: z.array(z.number().min(0)),
});

export type CheckResult = z.infer<typeof checkResultSchema>;
export type PairResult = z.infer<typeof pairResultSchema>;

const storedResultSchema = z.object({ version: z.literal(1), result: checkResultSchema });
const storedPairsSchema = z.object({ version: z.literal(1), pairs: z.array(pairResultSchema) });

export async function loadCheckResult(stateFolder: string, digest: string): Promise<CheckResult | undefined> {
  return (await load(resultPath(stateFolder, digest), storedResultSchema))?.result;
}

/** Ends the check, so the next one starts afresh. */
export async function saveCheckResult(stateFolder: string, digest: string, result: CheckResult): Promise<void> {
  await save(resultPath(stateFolder, digest), { version: 1, result });
  await rm(pairsPath(stateFolder, digest), { force: true });
}

/** Those of a check that has no result yet. */
export async function loadFinishedPairs(stateFolder: string, digest: string): Promise<PairResult[]> {
  return (await load(pairsPath(stateFolder, digest), storedPairsSchema))?.pairs ?? [];
}

export function saveFinishedPairs(stateFolder: string, digest: string, pairs: PairResult[]): Promise<void> {
  return save(pairsPath(stateFolder, digest), { version: 1, pairs });
}

/** A damaged record is as good as none. */
async function load<Stored>(path: string, schema: z.ZodType<Stored>): Promise<Stored | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(path, "utf8")));
  } catch {
    return undefined;
  }
}

async function save(path: string, record: object): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, JSON.stringify(record));
}

function resultPath(stateFolder: string, digest: string): string {
  return join(stateFolder, "model-checks", `${encodeURIComponent(digest)}.json`);
}

function pairsPath(stateFolder: string, digest: string): string {
  return join(stateFolder, "model-checks", "unfinished", `${encodeURIComponent(digest)}.json`);
}
