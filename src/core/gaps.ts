export const GAP_KINDS = ["cutShort", "syntax", "unknownFramework", "noRules", "unknownVersions"] as const;

/** A place where analysis ran and knows that it is blind. */
export interface Gap {
  kind: (typeof GAP_KINDS)[number];
  path: string;
  note: string;
}
