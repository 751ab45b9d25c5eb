const GAP_MS = 1000;

/** Passes on the present step, at most once a second, and none that has been overtaken. */
export class ProgressLine {
  private shown?: string;
  private latest?: string;
  private pause?: NodeJS.Timeout;

  constructor(private readonly show: (message: string) => void) {}

  set(message: string | undefined): void {
    this.latest = message;
    if (this.pause || message === undefined || message === this.shown) return;
    this.show((this.shown = message));
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.set(this.latest);
    }, GAP_MS);
  }

  /** For when something else is written, which takes the line's place. */
  clear(): void {
    clearTimeout(this.pause);
    this.shown = this.latest = this.pause = undefined;
  }
}
