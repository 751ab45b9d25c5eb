// What the last reports showed, so that an id alone is enough to accept a finding.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import type { Finding } from "../findings/report";
import { runSchema, seenSchema } from "../skills/tools/accept";
import { followLinks } from "../workspace/realPath";

const MAX_RUNS = 50;
const MAX_FINDINGS_OF_ANALYSIS = 2000;

const recordSchema = z.object({ version: z.literal(1), run: runSchema, findings: z.array(seenSchema) });

type Run = z.infer<typeof runSchema>;

export interface Sighting {
  run: Run;
  seen: z.infer<typeof seenSchema>;
}

/** Whatever goes wrong with it, the only cost is that a finding has to be looked for. */
export class RecentRuns {
  private readonly folder: string;

  constructor(
    cacheFolder: string,
    private readonly root: string,
  ) {
    this.folder = join(cacheFolder, "runs");
  }

  async add(run: Run, shown: readonly Finding[]): Promise<void> {
    // Analysis can find the rest of its own again.
    const findings = shown
      .filter(({ location, origin }, at) => location && (origin !== "analysis" || at < MAX_FINDINGS_OF_ANALYSIS))
      .map(({ id, rule, origin, location }) => ({ id, rule, origin, location }));
    if (findings.length === 0) return;
    const name = (await this.prefix()) + hash([run, findings.map(({ id }) => id)]);
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      const text = JSON.stringify({ version: 1, run, findings });
      await writeFileAtomic(join(this.folder, name), text, { fsync: false, mode: 0o600 });
      for (const old of (await this.newestFirst()).slice(MAX_RUNS)) await rm(join(this.folder, old), { force: true });
    } catch {
      // A full or read-only disk must not fail a scan.
    }
  }

  /** The latest sighting of each finding whose id begins so. */
  async find(idPrefix: string): Promise<Sighting[]> {
    const prefix = await this.prefix();
    const sightings = new Map<string, Sighting>();
    for (const name of (await this.newestFirst()).filter((each) => each.startsWith(prefix)).reverse()) {
      const record = await readFile(join(this.folder, name), "utf8")
        .then((text) => recordSchema.parse(JSON.parse(text)))
        .catch(() => undefined);
      if (!record) continue;
      for (const seen of record.findings) {
        if (seen.id.startsWith(idPrefix)) sightings.set(seen.id, { run: record.run, seen });
      }
    }
    return [...sightings.values()];
  }

  private async prefix(): Promise<string> {
    return hash(await followLinks(resolve(this.root)));
  }

  private async newestFirst(): Promise<string[]> {
    const names = await readdir(this.folder).catch(() => []);
    const timeOf = async (name: string) => (await stat(join(this.folder, name)).catch(() => undefined))?.mtimeMs ?? 0;
    const files = await Promise.all(names.map(async (name) => ({ name, time: await timeOf(name) })));
    return files.sort((a, b) => b.time - a.time).map(({ name }) => name);
  }
}

function hash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}
