import type { JobSubject } from "../../skills/jobs";

/** Something that a request points at, and how. */
export interface Mention {
  subject: JobSubject;
  /** `missing` is a name that nothing in the workspace has. `pasted` is text in the request itself. */
  by: "named" | "described" | "missing" | "pasted" | "attached" | "selected" | "open";
  /** The request's own words for it. */
  words?: string;
}

export function labelOf(subject: JobSubject): string {
  return "path" in subject ? subject.path : (subject.filename ?? "snippet");
}

export function isFromEditor({ by }: Mention): boolean {
  return by === "selected" || by === "open";
}

export function isSameFile(one: Mention, other: Mention): boolean {
  const identity = ({ subject }: Mention) => ("path" in subject ? subject.path : subject.text);
  return identity(one) === identity(other);
}

/** Two ranges of one file are both kept, unless the whole file is there too. */
export function distinct(mentions: readonly Mention[]): Mention[] {
  const rangeOf = ({ subject }: Mention) => JSON.stringify(subject.lines);
  const isRepeat = (mention: Mention, index: number) =>
    mentions.some((other, otherIndex) => {
      if (!isSameFile(mention, other)) return false;
      return rangeOf(other) === rangeOf(mention) ? otherIndex < index : !other.subject.lines;
    });
  return mentions.filter((mention, index) => !isRepeat(mention, index));
}
