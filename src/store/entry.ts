import type { Finding } from "../findings/report";
import type { Job } from "../skills/jobs";
import type { Anchor } from "./quotes";
import type { Run } from "./results";

/** In a file, which is named by its URI. */
export interface Place extends Anchor {
  file: string;
  /** Its code is only in git's record of the file: in this commit, or with "" in the index. */
  revision?: string;
}

/** A finding whose code is there. `finding` is as it was reported, and the places are where it stands now. */
export interface Entry {
  /** It stays the same while the line does, also through a rename and a new analysis. */
  key: string;
  job: Job;
  category: string;
  finding: Finding;
  place: Place;
  trace: Place[];
  state: "open" | "dismissed" | "ignored" | "accepted" | "fixed";
  /** A review that someone asked for has reported it. */
  hasThread: boolean;
  /** The run that reported it last. */
  run: Run;
}

export function isOpen({ state }: Entry): boolean {
  return state === "open";
}
