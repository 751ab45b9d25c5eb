// Before the store, only the last report was kept, in a file of its own.
import { z } from "zod";
import { envelopeSchema } from "../skills/envelope";

const STORED_REPORT_VERSION = 2;

const currentSchema = z.object({
  version: z.literal(STORED_REPORT_VERSION),
  tool: z.string(),
  startedAt: z.number(),
  subject: z.string(),
  isInline: z.boolean(),
  inlineUri: z.string().optional(),
  envelope: envelopeSchema,
});

export type EarlierReport = z.infer<typeof currentSchema>;

const oldReportSchema = z.looseObject({ coverage: z.looseObject({}) });
const oldScoresSchema = z.looseObject({
  reports: z.array(z.looseObject({ path: z.string(), report: oldReportSchema })),
});
const version1Schema = z.looseObject({
  version: z.literal(1),
  subject: z.string(),
  envelope: z.looseObject({ data: z.unknown().optional() }),
});

/** Throws on a file that is damaged or of a later version. */
export function parseEarlierReport(text: string): EarlierReport {
  const json: unknown = JSON.parse(text);
  const old = version1Schema.safeParse(json).data;
  if (!old) return currentSchema.parse(json);
  const envelope = { ...old.envelope, data: withScopeAndGaps(old.envelope.data, old.subject) };
  return currentSchema.parse({ ...old, version: STORED_REPORT_VERSION, envelope });
}

/** Version 1 had neither. Its grades stay as they were given. */
function withScopeAndGaps(data: unknown, scope: string): unknown {
  const report = oldReportSchema.safeParse(data).data;
  if (report) return { ...report, scope, coverage: { ...report.coverage, gaps: [] } };
  const scores = oldScoresSchema.safeParse(data).data;
  const reports = scores?.reports.map((each) => ({ ...each, report: withScopeAndGaps(each.report, each.path) }));
  return scores ? { ...scores, scope, reports } : data;
}
