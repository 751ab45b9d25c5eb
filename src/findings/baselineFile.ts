import JSON5 from "json5";
import { z } from "zod";
import type { Advice } from "../core/advice";
import { AssayError } from "../core/errors";
import { compareText } from "../core/text";

export const BASELINE_FILE = "assay.baseline.json";

export const BASELINE_VERSION = 2;
/** A quarter of what is read, which leaves room for a formatter or another encoding. */
const MAX_WRITTEN_BYTES = 64 * 1024 * 1024;

export const daySchema = z.iso.date();

const entrySchema = z.object({
  path: z.string(),
  rule: z.string(),
  fingerprint: z.string(),
  /** The start of the flawed code, masked. */
  code: z.string(),
  /** Only a run of the same kind can tell that the finding is gone while its code is still there. */
  foundBy: z.enum(["scan", "review", "model", "import"]),
  /** The file in which its flow begins, if that is another. */
  from: z.string().optional(),
  /** Absent from an entry that version 1 wrote, which names a flow's sink and not its site. */
  surroundings: z.string().optional(),
  /** The finding counted toward nothing when it was accepted. */
  lowConfidence: z.boolean().optional(),
  reason: z.string().optional(),
  /** The last day on which it accepts its finding. */
  expires: daySchema.optional(),
});

export type BaselineEntry = z.infer<typeof entrySchema>;

const FIELDS = Object.keys(entrySchema.shape);

const versionedSchema = z.object({ version: z.int().min(1) });
const baselineSchema = z.object({ findings: z.array(entrySchema) });

export function parseBaseline(name: string, text: string): BaselineEntry[] {
  const damaged = (cause: string, advice: Advice = { step: "remakeBaseline" }) =>
    new AssayError("INVALID_ARGS", `The baseline ${name} is damaged: ${cause}.`, advice);
  if (/^<{7} /m.test(text)) throw damaged("it holds a merge conflict", "Keep the entries of both sides.");
  if (!text.trim()) return [];

  let json: unknown;
  try {
    json = parseLeniently(text);
  } catch (error) {
    throw damaged(`it is not valid JSON at line ${(error as { lineNumber: number }).lineNumber}`);
  }
  const version = versionedSchema.safeParse(json).data?.version;
  if (version === undefined) throw damaged("it has no version number");
  if (version > BASELINE_VERSION) {
    const message = `The baseline ${name} has version ${version}, and this Assay reads up to version ${BASELINE_VERSION}.`;
    throw new AssayError("INVALID_ARGS", message, "Update Assay.");
  }
  const parsed = baselineSchema.safeParse(json);
  if (parsed.success) return parsed.data.findings;
  throw damaged(`${parsed.error.issues[0]?.path.join(".")} is missing or wrong`);
}

/** An entry that someone deletes or merges in can leave a trailing comma. JSON5 takes that, but is far slower. */
function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON5.parse(text);
  }
}

/** One entry a line, sorted, and with no line numbers, so that branches rarely touch the same line. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const lines = entries.map((entry) => `\n    ${formatEntry(entry)}`).sort(compareText);
  return withinLimit(`{\n  "version": ${BASELINE_VERSION},\n  "findings": [${lines.join(",")}\n  ]\n}\n`);
}

export function formatEntry(entry: BaselineEntry): string {
  return JSON.stringify(entry, FIELDS);
}

export function withinLimit(text: string): string {
  if (Buffer.byteLength(text) <= MAX_WRITTEN_BYTES) return text;
  const hint = "List what does not matter in .assayignore, or give each part of the project a baseline of its own.";
  throw new AssayError("INVALID_ARGS", "The baseline would be larger than 64 MiB, so it was not written.", hint);
}

export function withPaths(entry: BaselineEntry, change: (path: string) => string): BaselineEntry {
  return { ...entry, path: change(entry.path), from: entry.from && change(entry.from) };
}

/** In UTC, so that a laptop and a pipeline agree. */
export function today(): string {
  return new Date().toISOString().slice(0, "YYYY-MM-DD".length);
}

export function hasExpired({ expires }: Pick<BaselineEntry, "expires">): boolean {
  return expires !== undefined && expires < today();
}
