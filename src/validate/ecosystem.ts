import type { ManifestFolder } from "./manifestFolder";
import type { ProjectCheck, CheckKind, DetectedProject } from "./schema";

export interface Ecosystem {
  id: DetectedProject["ecosystem"];
  /** The names of the files that make a folder a project. */
  manifests: RegExp;
  /** By the pattern of their files. A project with no such file is given the first. */
  languages: Record<string, RegExp>;
  /** Resolves to nothing when the folder turns out to be no project. */
  read(folder: ManifestFolder): Promise<ManifestReading | undefined>;
}

export interface ManifestReading {
  name?: string;
  packageManager: string;
  commands: ProjectCheck[];
  /** Globs of the folders of member projects, relative to this one; `!` excludes. */
  members?: string[];
}

export type PossibleCheck = [applies: boolean, kind: CheckKind, command: string];

export function inferred(candidates: PossibleCheck[]): ProjectCheck[] {
  return candidates.filter(([applies]) => applies).map(([, kind, command]) => ({ kind, command, origin: "inferred" }));
}

/** A kind of check that `preferred` has is taken from there alone. */
export function withFallbacks(preferred: ProjectCheck[], fallbacks: ProjectCheck[]): ProjectCheck[] {
  return [...preferred, ...fallbacks.filter(({ kind }) => !preferred.some((check) => check.kind === kind))];
}

/** For build tools that run a command in every member when it is started at the root. */
export function coveringMembers(reading: ManifestReading): ManifestReading {
  if (!reading.members?.length) return reading;
  return { ...reading, commands: reading.commands.map((check) => ({ ...check, coversMembers: true })) };
}
