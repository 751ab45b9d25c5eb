/** How often each function or postponed call has been started within one start, which keeps that finite. */
export class StartCounts {
  private readonly counts = new Map<object, number>();

  constructor(private readonly outer?: StartCounts) {}

  /** Counts one more, unless there have been that many. */
  take(started: object, most: number): boolean {
    const count = this.of(started);
    if (count < most) this.counts.set(started, count + 1);
    return count < most;
  }

  /** Counts that hold for this one only once they are adopted. */
  attempt(): StartCounts {
    return new StartCounts(this);
  }

  adopt({ counts }: StartCounts): void {
    for (const [started, count] of counts) this.counts.set(started, count);
  }

  private of(started: object): number {
    return this.counts.get(started) ?? this.outer?.of(started) ?? 0;
  }
}
