// What Rails' router asks before it hands a request to a controller.
import { classOf } from "../../../flow/state/heap";
import type { Value } from "../../../flow/state/value";
import type { Step } from "../../endpoint";
import { methodOf } from "../classes";
import type { NotedCall } from "../recorder";
import { IDENTITY, mentionOf, predicateStep, role, statedStep } from "../steps";
import { functionIn, itemsOf, textsIn } from "../values";

/** A constraint is a lambda, or anything that answers `matches?`. */
export function constraintSteps(call: NotedCall, given: readonly Value[]): Step[] {
  const constraints = call.name === "constraints" ? given : itemsOf(call.named.get("constraints"));
  return constraints.flatMap((constraint) => {
    const type = constraint.objects[0] && classOf(constraint.objects[0]);
    const test = type ? methodOf(type, "matches?") : functionIn(constraint);
    const name = type ? mentionOf(type).name : "constraints";
    return test ? predicateStep({ name, place: call.place }, test, type && constraint) : [];
  });
}

/** Devise's blocks take the kind of account, and a further test of it. */
export function deviseSteps({ name, place }: NotedCall, given: readonly Value[]): Step[] {
  if (name !== "authenticate" && name !== "authenticated") return [];
  const accounts = textsIn(...given);
  const isForSome = given.some(functionIn) || accounts.some((account) => /admin/.test(account));
  return [statedStep({ name, place }, isForSome ? role(...accounts) : IDENTITY)];
}
