// Finds what a path in the code names, such as `__dirname + "/routes"`.
import { posix } from "node:path";
import { exportsOf } from "../../flow/evaluator/modules";
import type { Frame } from "../../flow/run";
import type { Value } from "../../flow/state/value";
import { HOLE } from "../../rules/vocabulary";
import { surveyOf } from "./fileSurvey";

/** A path that starts with something unknown is taken from the folder of the file that names it. */
export function pathBeside({ file }: Frame, written: string): string {
  return posix.join(posix.dirname(file.path), written.slice(written.lastIndexOf(HOLE) + 1));
}

/** What the modules in the folder export that seem to add routes, each with its own folder below that. */
export function modulesIn(frame: Frame, written: string): { folder: string; value: Value }[] {
  const root = pathBeside(frame, written);
  const files = frame.run.world.files.filter((file) => file.path.startsWith(`${root}/`) && surveyOf(file));
  return files.map((file) => ({
    folder: posix.dirname(file.path).slice(root.length + 1),
    value: exportsOf(frame.run, file),
  }));
}
