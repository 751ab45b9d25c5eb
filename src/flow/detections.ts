import type { Confidence } from "../findings/report";
import type { Detection } from "../rules/detection";

/** Keeps, for each rule, site and sink, the detection that is surest and then shortest. */
export class Detections {
  /** With repeats. */
  flowCount = 0;
  inputFlowCount = 0;
  private readonly byPlace = new Map<string, Detection>();

  /** With `eachSource`, it keeps one for each way in which data gets there. */
  constructor(private readonly eachSource: boolean) {}

  add(detection: Detection): void {
    const { rule, trace, site, handOver, origin } = detection;
    this.flowCount += Number(trace !== undefined);
    this.inputFlowCount += Number(origin === "input");
    const way = this.eachSource ? [trace?.[0], handOver] : [];
    const sink = site && trace?.at(-1);
    const key = [
      rule,
      this.eachSource && detection.field,
      ...[detection, sink, site, ...way].map((place) => `${place?.path} ${place?.start}`),
    ].join();
    const known = this.byPlace.get(key);
    const best = !known || doubt(detection) < doubt(known) ? detection : known;
    if (known?.entries) best.entries = [...new Set([...known.entries, ...(detection.entries ?? [])])];
    this.byPlace.set(key, best);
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

/** Routes that share the helper which reads their input are told apart. */
function flowKey({ rule, trace, entries = [] }: Detection): string {
  return `${rule} ${trace?.[0]?.path} ${trace?.[0]?.start} ${entries[0]}`;
}
