import { createHash } from "node:crypto";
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

const looks = new WeakMap<readonly Entry[], string>();

/** A new analysis mostly finds what the last one did, and no view need be drawn again for that. */
export function looksTheSame(a: readonly Entry[], b: readonly Entry[]): boolean {
  return a === b || (a.length === b.length && lookOf(a) === lookOf(b));
}

function lookOf(entries: readonly Entry[]): string {
  let look = looks.get(entries);
  if (!look) {
    const shown = entries.map(({ run, finding: { location, trace, ...finding }, ...entry }) => [entry, finding]);
    looks.set(entries, (look = createHash("sha256").update(JSON.stringify(shown)).digest("base64")));
  }
  return look;
}
