// A scan searches a project's documents for secrets. They are no part of what a model must read.
import { isProse } from "../core/secrets";
import type { FileChoice } from "../workspace/fileKinds";
import { isFolder } from "../workspace/target";
import type { Subject } from "./subject";

export const SCANNED_FILES: FileChoice = { withProse: true };

/** One that the user names is read like any file. */
export function isForModel(path: string, { target, changes }: Subject): boolean {
  const isNamed = target ? !isFolder(target) : changes?.within?.kind === "file";
  return isNamed || !isProse(path);
}
