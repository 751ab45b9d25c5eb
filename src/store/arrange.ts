import { z } from "zod";
import { compareText } from "../core/text";
import { counts } from "../findings/grades";
import { worstFirst } from "../findings/order";
import { SEVERITIES } from "../findings/levels";
import { type Entry, isOpen } from "./entry";

/** The choices of the filter, by heading. A finding shows when none of its own is hidden. */
export const FILTERS = {
  Severity: {
    "severity:critical": "Critical",
    "severity:high": "High",
    "severity:medium": "Medium",
    "severity:low": "Low",
    "severity:info": "Info",
  },
  Confidence: {
    "confidence:high": "High confidence",
    "confidence:medium": "Medium confidence",
    "confidence:low": "Low confidence",
  },
  "The model's opinion": {
    "verdict:real": "Real",
    "verdict:unsure": "Unsure",
    "verdict:notReal": "Not real",
    "verdict:none": "No opinion",
  },
  From: { "job:review": "Reviews", "job:scan": "Security scans", "job:score": "Scores" },
  State: { "state:open": "Open", "state:dismissed": "Dismissed" },
};

const HIDDEN_AT_FIRST = ["state:dismissed"];

const arrangementSchema = z.object({
  version: z.literal(1),
  groupBy: z.enum(["file", "severity"]),
  hidden: z.array(z.string()),
});

export type Arrangement = z.infer<typeof arrangementSchema>;

export interface Group {
  kind: "file" | "severity" | "doubtful" | "dismissed";
  /** The file's URI, or the severity. */
  name: string;
  entries: Entry[];
}

export function readArrangement(stored: unknown): Arrangement {
  return arrangementSchema.safeParse(stored).data ?? { version: 1, groupBy: "file", hidden: HIDDEN_AT_FIRST };
}

export function isFiltered({ hidden }: Arrangement): boolean {
  return hidden.join() !== HIDDEN_AT_FIRST.join();
}

/**
 * The worst group comes first. What counts toward no grade, and what was dismissed, stands apart at the end. A file's
 * entries keep their order.
 */
export function arrange(entries: readonly Entry[], { groupBy, hidden }: Arrangement): Group[] {
  const groups = new Map<string, Group>();
  for (const entry of entries) {
    const isListed = isOpen(entry) || entry.state === "dismissed";
    if (!isListed || choicesOf(entry).some((choice) => hidden.includes(choice))) continue;
    const kind = !isOpen(entry) ? "dismissed" : counts(entry.finding) ? groupBy : "doubtful";
    const name = kind === "file" ? entry.place.file : kind === "severity" ? entry.finding.severity : kind;
    if (!groups.get(name)?.entries.push(entry)) groups.set(name, { kind, name, entries: [entry] });
  }
  const ranked = [...groups.values()].map((group) => {
    if (group.kind !== "file") group.entries.sort((a, b) => worstFirst(a.finding, b.finding));
    const worst = SEVERITIES.findIndex((severity) =>
      group.entries.some(({ finding }) => finding.severity === severity),
    );
    return { group, rank: worst + SEVERITIES.length * ["doubtful", "dismissed"].indexOf(group.kind) };
  });
  return ranked.sort((a, b) => a.rank - b.rank || compareText(a.group.name, b.group.name)).map(({ group }) => group);
}

/** The one after or before `key`, round the ends. With no `key`, the first or the last. */
export function neighbour(groups: readonly Group[], key: string | undefined, step: 1 | -1): Entry | undefined {
  const entries = groups.flatMap((group) => group.entries);
  const index = entries.findIndex((entry) => entry.key === key);
  return entries.at(index < 0 ? Math.min(step, 0) : (index + step) % entries.length);
}

function choicesOf({ finding: { severity, confidence, verdict }, job, state }: Entry): string[] {
  const answer = verdict?.answer ?? "none";
  return [`severity:${severity}`, `confidence:${confidence}`, `verdict:${answer}`, `job:${job}`, `state:${state}`];
}
