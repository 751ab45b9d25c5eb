import { z } from "zod";
import { AssayError } from "../core/errors";
import { groupBy } from "../core/groupBy";

/** The editor's workspace state, as far as it is used here. */
export interface Memory {
  get(key: string): unknown;
  update(key: string, value: unknown): PromiseLike<void>;
}

const KEY = "dismissals";
const VERSION = 3;

const dismissalSchema = z.object({
  /** The file's URI. */
  path: z.string(),
  fingerprint: z.string(),
  id: z.string(),
  surroundings: z.string().optional(),
  /** Where it stood when it was last seen: in the text with this digest, on this line. */
  seen: z.object({ digest: z.string(), line: z.int() }).optional(),
  /** The surroundings of the equal findings in its file that were not dismissed then. */
  twins: z.array(z.string()).optional(),
  /** In version 1 every flow stood on its sink, so it speaks for those that now stand on the way there. */
  isOfVersion1: z.boolean().optional(),
});

export type Dismissal = z.infer<typeof dismissalSchema>;

const storedSchema = z
  .object({ version: z.literal([1, 2, VERSION]), dismissed: z.array(dismissalSchema) })
  .transform(({ version, dismissed }) =>
    dismissed.map((each) => (version === 1 ? { ...each, isOfVersion1: true } : each)),
  );

const NONE: readonly Dismissal[] = [];

/** The findings that this user does not want to see in this workspace. They hold no code, only its fingerprint. */
export class Dismissals {
  private readonly byUri: Map<string, readonly Dismissal[]>;
  private readonly isReadable: boolean;
  private isSaved = true;

  constructor(private readonly memory: Memory) {
    const stored = storedSchema.optional().safeParse(memory.get(KEY));
    this.byUri = groupBy(stored.data ?? [], ({ path }) => path);
    this.isReadable = stored.success;
  }

  get uris(): string[] {
    return [...this.byUri.keys()];
  }

  /** The very same list, until it changes. */
  in(uri: string): readonly Dismissal[] {
    return this.byUri.get(uri) ?? NONE;
  }

  set(uri: string, dismissals: readonly Dismissal[]): void {
    const inFile = dismissals.map((dismissal) => ({ ...dismissal, path: uri }));
    if (JSON.stringify(inFile) === JSON.stringify(this.in(uri))) return;
    if (!this.isReadable) {
      const message = "This workspace's dismissals were stored by a newer version of Assay, and are left as they are.";
      throw new AssayError("INVALID_ARGS", message, "Update Assay.");
    }
    if (inFile.length > 0) this.byUri.set(uri, inFile);
    else this.byUri.delete(uri);
    this.isSaved = false;
  }

  move(from: string, to: string): void {
    this.set(to, [...this.in(from), ...this.in(to)]);
    this.set(from, []);
  }

  async save(): Promise<void> {
    if (this.isSaved) return;
    this.isSaved = true;
    await this.memory.update(KEY, { version: VERSION, dismissed: [...this.byUri.values()].flat() });
  }
}
