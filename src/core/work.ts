/** What every long-running function takes: the signal that stops it, and where to say how far it is. */
export interface Work {
  signal: AbortSignal;
  /** Aborts at once when the call is cancelled, but only a little after its deadline. */
  graceSignal?: AbortSignal;
  onProgress: (progress: Progress) => void;
}

export interface Progress {
  message: string;
  done?: number;
  total?: number;
}

/** The signal for work without which what was found before the deadline could not be reported. */
export function patientSignal({ signal, graceSignal }: Pick<Work, "signal" | "graceSignal">): AbortSignal {
  return graceSignal ?? signal;
}
