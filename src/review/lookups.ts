import { posix } from "node:path";
import { z } from "zod";
import { boundedText } from "../investigate/claims";
import { readFrom, type Snapshot } from "../workspace/git/snapshot";
import type { Excerpt, RelatedCode } from "./related";
import type { Unit } from "./reviewedFile";

export const MAX_LOOKUPS = 3;

export const lookupSchema = z.object({ kind: z.enum(["definition", "callers", "file"]), name: boundedText(200) });

export const LOOKUP_QUESTION = `Before you review this, you may look at up to ${MAX_LOOKUPS} other things. Ask only for what would settle a doubt. Reply with {"lookups":[...]}, which may be empty. Each has a kind and a name: "definition" or "callers" with the name of a function or type, or "file" with a path.`;

const MAX_LOOKUP_LINES = 60;
const MAX_CALLERS = 2;

/** Answers what the model asks to see. It can name only files that a walk would meet, so nothing ignored or outside. */
export class ModelLookups {
  private visiblePaths?: Promise<Set<string>>;

  constructor(
    private readonly related: RelatedCode,
    private readonly files?: { disk: Snapshot; head: Snapshot },
  ) {}

  async answer({ kind, name }: z.infer<typeof lookupSchema>, unit: Unit): Promise<Excerpt[]> {
    if (kind === "file") return this.file(name.trim().replaceAll("\\", "/"), unit);
    const { project } = this.related;
    const [defined] = await project.definitionsNamed(name.replace(/\(.*/s, "").trim(), unit.file.original);
    if (!defined) return [];
    if (kind === "definition") return this.related.excerptOfDefinition(defined, MAX_LOOKUP_LINES);
    const callers = (await project.callersOf(defined.document, defined.definition)).slice(0, MAX_CALLERS);
    const called = (await project.describe(defined)).name;
    const excerpts = callers.map((caller) => this.related.excerptOfCaller(caller, called));
    return (await Promise.all(excerpts)).flat();
  }

  private async file(name: string, unit: Unit): Promise<Excerpt[]> {
    if (!this.files) return [];
    const visible = await (this.visiblePaths ??= this.files.disk.list().then(
      (paths) => new Set(paths),
      () => new Set<string>(),
    ));
    const meant = [posix.normalize(name), posix.join(posix.dirname(unit.document.path), name)];
    const path = meant.find((candidate) => visible.has(candidate));
    const document = path && (await readFrom(this.files.head, path));
    if (!document) return [];
    const title = document.lineCount > MAX_LOOKUP_LINES ? "The start of the file" : "The whole file";
    return this.related.excerpt(title, document, { first: 1, last: MAX_LOOKUP_LINES });
  }
}
