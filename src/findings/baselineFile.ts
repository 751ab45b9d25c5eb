import JSON5 from "json5";
import { z } from "zod";
import { AssayError } from "../core/errors";
import { compareText } from "../core/text";

export const BASELINE_FILE = "assay.baseline.json";

const VERSION = 2;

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
});

export type BaselineEntry = z.infer<typeof entrySchema>;

const versionedSchema = z.object({ version: z.int().min(1) });
const baselineSchema = z.object({ findings: z.array(entrySchema) });

export function parseBaseline(name: string, text: string): BaselineEntry[] {
  const damaged = (cause: string, hint = "Restore it from git, or delete it and run assay scan --update-baseline.") =>
    new AssayError("INVALID_ARGS", `The baseline ${name} is damaged: ${cause}.`, hint);
  if (/^<{7} /m.test(text)) throw damaged("it holds a merge conflict", "Keep the entries of both sides.");
  if (!text.trim()) return [];

  let json: unknown;
  try {
    // An entry that someone deletes or merges in can leave a trailing comma.
    json = JSON5.parse(text);
  } catch (error) {
    throw damaged(`it is not valid JSON at line ${(error as { lineNumber: number }).lineNumber}`);
  }
  const version = versionedSchema.safeParse(json).data?.version;
  if (version === undefined) throw damaged("it has no version number");
  if (version > VERSION) {
    const message = `The baseline ${name} has version ${version}, and this Assay reads up to version ${VERSION}.`;
    throw new AssayError("INVALID_ARGS", message, "Update Assay.");
  }
  const parsed = baselineSchema.safeParse(json);
  if (parsed.success) return parsed.data.findings;
  throw damaged(`${parsed.error.issues[0]?.path.join(".")} is missing or wrong`);
}

/** One entry a line, sorted, and with no line numbers, so that branches rarely touch the same line. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const lines = entries
    .map((entry) => `\n    ${JSON.stringify(entry, Object.keys(entrySchema.shape))}`)
    .sort(compareText);
  return `{\n  "version": ${VERSION},\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
}
