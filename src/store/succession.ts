import type { Text, Version } from "./text";

const successions = new WeakMap<Text, WeakMap<Version, Succession>>();

/** What has become of the lines of an earlier version. Of one that was never seen, every line is lost. */
export class Succession {
  private earlierIds?: Set<number>;

  private constructor(
    readonly earlier: Version | undefined,
    readonly text: Text,
  ) {}

  static of(earlier: Version | undefined, text: Text): Succession {
    if (!earlier) return new Succession(earlier, text);
    const known = successions.get(text) ?? new WeakMap<Version, Succession>();
    const succession = known.get(earlier) ?? new Succession(earlier, text);
    successions.set(text, known.set(earlier, succession));
    return succession;
  }

  /** Nothing, if that line was changed or removed. */
  lineNow(earlierLine: number): number | undefined {
    return this.text.lineWith(this.earlier?.lineIds[earlierLine - 1]);
  }

  /** Where a line would stand, by the nearest one above it that is still there. */
  expectedLine(earlierLine: number): number {
    let above = this.earlier ? earlierLine : 0;
    while (above > 0 && !this.lineNow(above)) above -= 1;
    return Math.min((this.lineNow(above) ?? 0) + earlierLine - above, this.text.lineIds.length);
  }

  /** Whether any of these lines of the present text was written since. */
  isNew({ first, last }: { first: number; last: number }): boolean {
    const earlierIds = (this.earlierIds ??= new Set(this.earlier?.lineIds));
    return this.text.lineIds.slice(first - 1, last).some((id) => !earlierIds.has(id));
  }
}
