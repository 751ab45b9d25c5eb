import { z } from "zod";
import { AssayError } from "../../core/errors";
import { fingerprintOf } from "../../findings/fingerprint";
import { withIds } from "../../findings/identity";
import { matchRemembered } from "../../findings/matchRemembered";
import { fingerprintsWithWholeAddress } from "../../findings/wholeAddress";
import type { LedgerEntry } from "./ledger";

/** The editor's workspace state, as far as it is used here. */
export interface Memory {
  get(key: string): unknown;
  update(key: string, value: unknown): PromiseLike<void>;
}

const KEY = "dismissals";

const dismissalSchema = z.object({
  /** The file's URI. */
  path: z.string(),
  fingerprint: z.string(),
  /** With `surroundings`, it tells equal code within a file apart. */
  id: z.string(),
  surroundings: z.string().optional(),
  /** In version 1 every flow stood on its sink, so it speaks for those that now stand on the way there. */
  isOfVersion1: z.boolean().optional(),
});

type Dismissal = z.infer<typeof dismissalSchema>;

const storedSchema = z
  .object({ version: z.literal([1, 2]), dismissed: z.array(dismissalSchema) })
  .transform(({ version, dismissed }) =>
    dismissed.map((each) => (version === 1 ? { ...each, isOfVersion1: true } : each)),
  );

/** The findings that this user does not want to see in this workspace. They hold no code, only its fingerprint. */
export class Dismissals {
  private dismissed: Dismissal[];
  private readonly isReadable: boolean;

  constructor(
    private readonly memory: Memory,
    private readonly exists: (file: string) => boolean,
  ) {
    const stored = storedSchema.optional().safeParse(memory.get(KEY));
    this.dismissed = stored.data ?? [];
    this.isReadable = stored.success;
  }

  among(entries: readonly LedgerEntry[]): Set<LedgerEntry> {
    return new Set(this.match(entries).keys());
  }

  async add(entry: LedgerEntry): Promise<void> {
    await this.save([...this.dismissed, dismissalOf(entry)]);
  }

  async remove(entry: LedgerEntry, entries: readonly LedgerEntry[]): Promise<void> {
    const dismissal = this.match(entries).get(entry);
    await this.save(this.dismissed.filter((other) => other !== dismissal));
  }

  /** Notes the ids and surroundings that dismissed findings have now, so that a reload finds the same ones. */
  async refresh(entries: readonly LedgerEntry[]): Promise<void> {
    const latest = new Map(
      Array.from(this.matchInPlace(entries), ([entry, dismissal]) => [dismissal, dismissalOf(entry)]),
    );
    const isOutdated = ([old, now]: [Dismissal, Dismissal]) =>
      old.id !== now.id || old.surroundings !== now.surroundings;
    if ([...latest].some(isOutdated)) await this.save(this.dismissed.map((each) => ({ ...each, ...latest.get(each) })));
  }

  /** A rename outside the editor needs no call: a dismissal whose file is gone matches its code anywhere. */
  async move(newNameOf: (file: string) => string): Promise<void> {
    if (this.dismissed.every(({ path }) => newNameOf(path) === path)) return;
    await this.save(this.dismissed.map((dismissal) => ({ ...dismissal, path: newNameOf(dismissal.path) })));
  }

  private match(entries: readonly LedgerEntry[]): Map<LedgerEntry, Dismissal> {
    const pairs = this.matchInPlace(entries);
    const ofSinks = this.dismissed.filter(({ isOfVersion1 }) => isOfVersion1);
    for (const entry of ofSinks.length > 0 ? entries : []) {
      const [{ place, finding }, sink] = [entry, entry.trace.at(-1)];
      if (!sink || place.isGone || (sink.file === place.file && sink.location.line === place.location.line)) continue;
      const fingerprint = fingerprintOf({ rule: finding.rule, location: sink.location });
      const dismissal = ofSinks.find((each) => each.fingerprint === fingerprint && each.path === sink.file);
      if (dismissal && !pairs.has(entry)) pairs.set(entry, dismissal);
    }
    return pairs;
  }

  private matchInPlace(entries: readonly LedgerEntry[]): Map<LedgerEntry, Dismissal> {
    if (this.dismissed.length === 0) return new Map();
    const ids = new Set(this.dismissed.map(({ id }) => id));
    const present = entries.filter(({ place }) => !place.isGone);
    // Version 1 made an id with no surroundings.
    const candidates = withIds(present.map((entry) => ({ ...entry.finding, surroundings: undefined, entry }))).map(
      ({ id, entry }) => {
        const isNamed = ids.has(entry.finding.id) || ids.has(id);
        return {
          ...this.asDismissed(entry),
          entry,
          claim: 2 * Number(entry.settledBy === "dismissal") + Number(isNamed),
        };
      },
    );
    const pairs = matchRemembered(
      candidates.sort((a, b) => b.claim - a.claim),
      this.dismissed,
      { hasLeftFile: ({ path }) => !this.exists(path) },
    );
    return new Map([...pairs].map(([{ entry }, dismissal]) => [entry, dismissal]));
  }

  /** With the fingerprint that version 1 gave it, if it was dismissed under that. */
  private asDismissed(entry: LedgerEntry): Dismissal {
    const now = dismissalOf(entry);
    const old = this.dismissed.filter(({ isOfVersion1, path }) => isOfVersion1 && path === now.path);
    const earlier = old.length > 0 ? fingerprintsWithWholeAddress(entry.finding) : [];
    const { fingerprint } = old.find((each) => earlier.includes(each.fingerprint)) ?? now;
    return { ...now, fingerprint };
  }

  private async save(dismissed: Dismissal[]): Promise<void> {
    if (!this.isReadable) {
      const message = "This workspace's dismissals were stored by a newer version of Assay, and are left as they are.";
      throw new AssayError("INVALID_ARGS", message, "Update Assay.");
    }
    this.dismissed = dismissed;
    await this.memory.update(KEY, { version: 2, dismissed });
  }
}

function dismissalOf({ finding, place }: LedgerEntry): Dismissal {
  return { path: place.file, fingerprint: fingerprintOf(finding), id: finding.id, surroundings: finding.surroundings };
}
