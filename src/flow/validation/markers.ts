// Finding what the rules say of a name, a decorator or a class's bases.
import type { Expression } from "../../languages/ir";
import type { Constraint } from "../../rules/constraint";
import { type Api, NO_MODELS } from "../state/api";
import { type HeapObject, lineage } from "../state/heap";
import type { Frame } from "../run";

export function constraintsOn(apis: readonly Api[]): Constraint[] {
  for (const { models } of apis) if (models.constraints.length > 0) return models.constraints;
  return NO_MODELS.constraints;
}

export function isMarked(apis: readonly Api[], marker: Constraint["does"]): boolean {
  return apis.some(({ models }) => models.constraints.some(({ does }) => does === marker));
}

export function isDecoratedAs(frame: Frame, decorator: Expression, marker: Constraint["does"]): boolean {
  return decorator.kind === "call" && isMarked(frame.run.evaluator.evaluate(frame, decorator.callee).apis, marker);
}

export function inheritsMarker(object: HeapObject, marker: Constraint["does"]): boolean {
  return lineage(object).some(({ parents }) => parents.some(({ apis }) => isMarked(apis, marker)));
}
