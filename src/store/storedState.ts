// The state as it is written to the workspace's storage. It holds masked quotes, and of a file's text only digests.
import { z } from "zod";
import type { TrackedFile } from "./files";
import { mapPaced } from "./paced";
import { fromPieces, toPieces } from "./pieces";
import { keptReportSchema, partSchema } from "./results";
import { scopeSchema } from "./scopes";
import { State } from "./state";

const VERSION = 1;

const regionSchema = z.object({ textLine: z.int(), line: z.int(), cell: z.int().optional() });
/** Ids that follow each other, as the first and how many. */
const idRunSchema = z.tuple([z.int(), z.int().min(1).max(10_000_000)]);

const fileSchema = z.object({
  id: z.int(),
  uri: z.string(),
  formerUris: z.array(z.string()),
  digest: z.string().optional(),
  missingSince: z.number().optional(),
  versions: z.array(
    z.object({ digest: z.string(), ids: z.array(idRunSchema), regions: z.array(regionSchema).optional() }),
  ),
  parts: z.array(partSchema),
  mends: z.array(z.object({ run: z.int(), id: z.string(), digest: z.string(), lines: z.array(z.int()) })),
});

const headSchema = z.object({ version: z.int() });
const stateSchema = z.object({
  version: z.literal(VERSION),
  clock: z.int(),
  scopes: z.array(scopeSchema),
  files: z.array(z.unknown()),
  report: z.unknown().optional(),
});

export class NewerStateError extends Error {}

export async function writeState({ clock, scopes, report, files }: State): Promise<string[]> {
  const stored = [...files].map((file) => ({ ...file, versions: new Map(file.versions) }));
  return toPieces({ version: VERSION, clock, scopes, report, files: await mapPaced(stored, storedFile) });
}

/** Throws on lines that are damaged. A file or a report that no longer fits is left out, and the rest opens. */
export async function readState(lines: readonly string[]): Promise<State> {
  if (headSchema.parse(JSON.parse(lines[0] ?? "")).version > VERSION) throw new NewerStateError();
  const { clock, scopes, files, report } = stateSchema.parse(await fromPieces(lines));
  const state = Object.assign(new State(), { clock, scopes, report: whole(keptReportSchema, report) });
  await mapPaced(files, (json) => {
    const stored = whole(fileSchema, json);
    if (!stored) return;
    const { id, uri, versions, formerUris, digest, missingSince, parts, mends } = stored;
    const file = Object.assign(state.files.add(uri, id), { formerUris, digest, missingSince, parts, mends });
    for (const { digest, ids, regions } of versions) {
      const lineIds = ids.flatMap(([first, length]) => Array.from({ length }, (_, index) => first + index));
      file.versions.set(digest, { lineIds, regions });
    }
  });
  return state;
}

/** With the fields that the schema does not name. */
function whole<Value>(schema: z.ZodType<Value>, json: unknown): Value | undefined {
  return schema.safeParse(json).success ? (json as Value) : undefined;
}

function storedFile(file: Pick<TrackedFile, keyof z.infer<typeof fileSchema>>): z.infer<typeof fileSchema> {
  const { id, uri, formerUris, digest, missingSince, parts, mends } = file;
  const versions = Array.from(file.versions, ([digest, { lineIds, regions }]) => ({
    digest,
    ids: runsOf(lineIds),
    regions,
  }));
  return { id, uri, formerUris, digest, missingSince, versions, parts: [...parts], mends: [...mends] };
}

function runsOf(ids: readonly number[]): [number, number][] {
  const runs: [number, number][] = [];
  for (const id of ids) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === id) last[1] += 1;
    else runs.push([id, 1]);
  }
  return runs;
}
