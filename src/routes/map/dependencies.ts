// What a framework calls to fill a handler's parameters, and the parameters of those in turn.
import type { HeapObject } from "../../flow/state/heap";
import { objectValue, type Value } from "../../flow/state/value";
import { CONSTRUCTOR, type Declared } from "../../languages/ir";
import type { Step } from "../endpoint";
import { type Inspector, placeOf, type Surroundings } from "../inspector";
import { classesOf, instanceOf, methodOf } from "./answers";
import { stepOf } from "./operands";

export class Dependencies {
  private readonly known = new Map<HeapObject, Step[]>();

  constructor(private readonly inspector: Inspector) {}

  /** Those of a method's class come first. */
  ofHandler(handler: HeapObject): Step[] {
    const type = handler.closure?.owner;
    const ofClass = type?.class ? [...this.ofFields(type), ...this.of(this.calledFor({ objects: [type] }))] : [];
    return [...ofClass, ...this.of(handler)];
  }

  /** Puts before each dependency those that it has itself. One that is asked for twice is called once. */
  expanded(steps: readonly Step[]): Step[] {
    const listed = new Map<unknown, Step>();
    const open = new Set<unknown>();
    const add = (step: Step, isNested: boolean): void => {
      const key = step.kind === "dependency" ? (step.value.objects[0] ?? step) : step;
      const earlier = listed.get(key);
      const parameter = isNested ? undefined : step.parameter;
      const innerParameters = [
        ...(earlier?.innerParameters ?? []),
        ...(isNested && step.parameter ? [step.parameter] : []),
      ];
      if (earlier) listed.set(key, { ...earlier, parameter: parameter ?? earlier.parameter, innerParameters });
      if (open.has(key)) return;
      open.add(key);
      if (step.kind === "dependency") for (const inner of this.of(this.calledFor(step.value))) add(inner, true);
      listed.set(key, { ...step, parameter, innerParameters });
    };
    for (const step of steps) add(step, false);
    return [...listed.values()];
  }

  private calledFor({ objects: [object] }: Pick<Value, "objects">): HeapObject | undefined {
    if (!object || object.closure) return object;
    return methodOf(this.inspector, objectValue(object), object.class ? CONSTRUCTOR : "__call__");
  }

  private of(callee: HeapObject | undefined): Step[] {
    const closure = callee?.closure;
    if (!callee || !closure) return [];
    return this.remembered(callee, () =>
      closure.definition.parameters.flatMap((each) => this.declaredBy(closure, each)),
    );
  }

  /** A field that a subclass declares again takes the place of its base's. */
  private ofFields(type: HeapObject): Step[] {
    return this.remembered(type, () => {
      const holders = classesOf(instanceOf(this.inspector, objectValue(type)))
        .flatMap((each) => each.class ?? [])
        .reverse();
      const fields = holders.flatMap((holder) =>
        holder.definition.fieldTypes.map((field) => [field.name, { holder, field }] as const),
      );
      return [...new Map(fields).values()].flatMap(({ holder, field }) => this.declaredBy(holder, field));
    });
  }

  private declaredBy(where: Surroundings, { name, type, decorators = [] }: Declared & { name: string }): Step[] {
    const { inspector } = this;
    return [...decorators, ...(type ? [type] : [])].flatMap((node) => {
      const place = placeOf(where.file, node);
      const parts = inspector.setUp.routers.nodesIn(inspector.evaluate(where, node));
      // With no argument, the dependency is the declared class.
      const implied = (): Step[] =>
        type ? [stepOf({ value: inspector.evaluate(where, type), place }, "dependency")] : [];
      return parts
        .flatMap(({ steps }) => (steps.length > 0 ? steps : implied()))
        .map((step) => ({ ...step, place, parameter: name }));
    });
  }

  private remembered(key: HeapObject, find: () => Step[]): Step[] {
    let steps = this.known.get(key);
    if (!steps) this.known.set(key, (steps = find()));
    return steps;
  }
}
