import { frameAround, type Frame } from "../../flow/run";
import { newList } from "../../flow/state/contents";
import { classOf } from "../../flow/state/heap";
import { textValue, type Value } from "../../flow/state/value";
import type { Expression } from "../../languages/ir";
import type { Frameworks } from "./frameworks";

// The intermediate form keeps no type of a text or a slice.
const NAMES_A_LIST = /(middlewares?|mws|handlers|checks|filters|chain|stack)$/i;
const NAMES_A_PATH = /(prefix|path|base|pattern)$/i;

/** A Go struct around a router often gathers a prefix and middleware in fields that start empty. */
export function giveZeroValues({ run }: Frame, { objects: [instance] }: Value, frameworks: Frameworks): void {
  const type = instance && classOf(instance)?.class;
  if (!instance || type?.file.language !== "go") return;
  const { fieldTypes, recordFields = [] } = type.definition;
  const isRouter = (declared: Expression): boolean =>
    run.evaluator
      .evaluate(frameAround(run, type), declared)
      .apis.some((api) => frameworks.rulesFor(type.file, api).unseen[0]);
  if (!fieldTypes.some((field) => isRouter(field.type))) return;
  for (const name of recordFields.filter((field) => !instance.get(field))) {
    if (NAMES_A_LIST.test(name)) instance.cell(name).value = newList(run.store, []);
    else if (NAMES_A_PATH.test(name)) instance.cell(name).value = textValue("", []);
  }
}
