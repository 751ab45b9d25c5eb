// Applies the decorators that make a route of a function, such as `@app.get("/notes")`. Others become its steps.
import type { Frame } from "../../flow/run";
import type { HeapObject } from "../../flow/state/heap";
import { objectValue } from "../../flow/state/value";
import type { Call, ClassDefinition, Decorator, Expression, FunctionDefinition, Statement } from "../../languages/ir";
import type { RouterCalls } from "./routerCalls";
import type { Survey } from "./survey";
import { isRouteDecorator } from "./fileSurvey";

export class Decorators {
  constructor(
    private readonly survey: Survey,
    private readonly routerCalls: RouterCalls,
  ) {}

  /** Takes a function, or a class with its methods. */
  applyTo(frame: Frame, object: HeapObject): void {
    for (const { objects } of object.class?.methods.values() ?? [])
      for (const method of objects) this.applyTo(frame, method);
    const { name = "", decorators = [] } = (object.closure ?? object.class)?.definition ?? {};
    decorators.forEach((decorator, position) => {
      if (!this.addsRoutes(frame, decorator)) return;
      const scope = frame.run.store.allocate("scope");
      scope.parents = [objectValue(frame.scope)];
      // The function's own name may also be that of the router, or of the decorator.
      const variable = `<${name}>`;
      scope.cell(variable).value = objectValue(object);
      const { start, end } = decorator;
      const args = [{ value: { kind: "name", name: variable, start, end } satisfies Expression }];
      const call: Call = { kind: "call", start, end, callee: isBare(decorator) ? decorator.callee : decorator, args };
      this.routerCalls.outerDecorators = position + 1;
      try {
        frame.run.evaluator.evaluate({ ...frame, scope }, call);
      } finally {
        this.routerCalls.outerDecorators = undefined;
      }
    });
  }

  private addsRoutes(frame: Frame, decorator: Decorator): boolean {
    if (isRouteDecorator(frame.file, decorator)) return true;
    const { objects } = frame.run.evaluator.evaluate(frame, decorator.callee);
    return objects.some((object) => object.closure && this.survey.isBuilder(object));
  }
}

/** It is written with no brackets. */
export function isBare({ callee, end }: Call): boolean {
  return "end" in callee && callee.end === end;
}

/** The function or class to which the statement gives a name. */
export function definitionIn(statement: Statement): FunctionDefinition | ClassDefinition | undefined {
  const value = statement.kind === "evaluate" && statement.value.kind === "assign" ? statement.value.value : undefined;
  return value?.kind === "function" || value?.kind === "class" ? value.definition : undefined;
}
