import type { Span } from "../../core/document";
import type { Confidence } from "../../findings/report";
import type { RuleId } from "../rules/catalog";
import type { Origin } from "../rules/vocabulary";

export interface Place extends Span {
  path: string;
}

/** A flaw, by offsets. The engine gives it lines, quotes and words. */
export interface Detection extends Place {
  rule: RuleId;
  confidence: Confidence;
  /** From the source to the sink. */
  trace?: Place[];
  origin?: Origin;
  /** Text to mask wherever it is quoted. */
  secret?: string;
  /** The secret that is written at this place. */
  literal?: string;
  /** The kind of a credential that has a real service's form. */
  credential?: string;
  isMinor?: boolean;
}

/** Keeps, for each rule and place, the detection that is surest and then shortest. */
export class Detections {
  private readonly byPlace = new Map<string, Detection>();

  /** With `eachSource`, it keeps one for each source that reaches the place. */
  constructor(private readonly eachSource: boolean) {}

  add(detection: Detection): void {
    const key = `${detection.path} ${detection.start} ${this.eachSource ? flowKey(detection) : detection.rule}`;
    const known = this.byPlace.get(key);
    if (!known || doubt(detection) < doubt(known)) this.byPlace.set(key, detection);
  }

  /** A minor sink, such as a test for a file's existence, is left out when the same source reaches another. */
  list(): Detection[] {
    const all = [...this.byPlace.values()];
    const reported = new Set(all.filter(({ isMinor }) => !isMinor).map(flowKey));
    return all.filter((detection) => {
      if (!detection.isMinor) return true;
      const isFirst = !reported.has(flowKey(detection));
      reported.add(flowKey(detection));
      return isFirst;
    });
  }
}

const DOUBT: Record<Confidence, number> = { high: 0, medium: 10_000, low: 20_000 };

function doubt({ confidence, origin, trace }: Detection): number {
  return DOUBT[confidence] + (origin === "input" ? 0 : 5_000) + (trace?.length ?? 0);
}

function flowKey({ rule, trace }: Detection): string {
  return `${rule} ${trace?.[0]?.path} ${trace?.[0]?.start}`;
}
