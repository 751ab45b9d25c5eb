// What runs between Django's URL patterns and a view's handler: decorators, mixins and `dispatch` methods.
import type { HeapObject } from "../../../flow/state/heap";
import { objectValue, type Value } from "../../../flow/state/value";
import type { Argument, Decorator } from "../../../languages/ir";
import type { Place } from "../../../rules/detection";
import { matchesPattern } from "../../../rules/pattern";
import { DJANGO, DJANGO_MIXINS } from "../../../rules/routing/django";
import type { Endpoint, Step } from "../../endpoint";
import type { Surroundings } from "../../inspector";
import { ancestry, attributeOf, instanceOf, isClass, libraryBases, methodOf, ownMethod } from "../classes";
import type { NotedCall } from "../recorder";
import type { RouteFacts } from "../routeFacts";
import { settle } from "../settling";
import { filterStep, IDENTITY, mentionOf, predicateStep, role, statedStep } from "../steps";
import { constantText, isList, itemsOf, textsIn } from "../values";
import type { DjangoProject } from "./project";

/** Each runs before the handler, and may refuse. */
const EARLY_METHODS = ["setup", "dispatch", "initial"];

export function decoratorSteps(project: DjangoProject, holder: HeapObject, target?: string): Step[] {
  const where = holder.closure ?? holder.class;
  return where?.definition.decorators.flatMap((decorator) => stepsOf(project, where, decorator, holder, target)) ?? [];
}

/** For `login_required(view)` in a pattern. */
export function wrapperStep(
  project: DjangoProject,
  { where, site, place, args, named, name, callee }: NotedCall,
): Step {
  const written = site && project.inspector.stepOf(where, site.callee, "wrapper");
  const step: Step = {
    kind: "wrapper",
    name,
    value: callee,
    ...written,
    place,
    args: [...(written?.args ?? []), ...args.slice(1)],
    named,
  };
  const view = args[0]?.objects[0];
  return view ? applied(project, where, step, view) : step;
}

export function dispatchSteps(
  project: DjangoProject,
  type: HeapObject,
  facts: RouteFacts,
  declaredAt: Place,
): Pick<Endpoint, "steps" | "hasUnknownSteps"> {
  const { inspector } = project;
  const receiver = instanceOf(inspector, type);
  const place = isClass(type) ? mentionOf(type).place : declaredAt;
  const bases = libraryBases(type);
  const mixins = bases.flatMap((base) => {
    const name = base.slice(base.lastIndexOf(".") + 1);
    if (matchesPattern(DJANGO.needsNoLogin.api, base)) return statedStep({ name, place }, "open");
    const checks = DJANGO_MIXINS.find(({ api }) => matchesPattern(api, base))?.checks;
    const test =
      checks === "test" ? methodOf(type, "test_func") : checks === "role" && methodOf(type, "has_permission");
    if (test) return settle(inspector, predicateStep({ name, place }, test, receiver), facts);
    const means =
      checks === "identity"
        ? IDENTITY
        : checks === "role"
          ? role(...textsIn(attributeOf(type, "permission_required")))
          : "unknown";
    return checks ? statedStep({ name, place }, means) : [];
  });
  const own = ancestry(type).flatMap((holder) => [
    ...decoratorSteps(project, holder, facts.action),
    ...EARLY_METHODS.flatMap((name) => ownMethod(holder, name) ?? []).flatMap((method) => [
      ...decoratorSteps(project, method),
      settle(
        inspector,
        filterStep({ ...mentionOf(method), name: holder.class.definition.name }, method, receiver),
        facts,
      ),
    ]),
  ]);
  const isKnown = (base: string): boolean =>
    [DJANGO.plainBase, ...DJANGO_MIXINS].some(({ api }) => matchesPattern(api, base));
  return { steps: [...mixins, ...own], hasUnknownSteps: !bases.every(isKnown) };
}

/** `method_decorator` on a class names the method that it is for. */
function stepsOf(
  project: DjangoProject,
  where: Surroundings,
  decorator: Decorator,
  holder: HeapObject,
  target?: string,
): Step[] {
  const { inspector } = project;
  const step = inspector.stepOf(where, decorator, "wrapper");
  if (DJANGO.describesView.test(step.name)) return [];
  if (step.name !== "method_decorator") return [applied(project, where, step, holder)];
  const method = constantText(step.named?.get("name") ?? step.args[1]);
  const [first] = decorator.args;
  if (!first || (method && method !== "dispatch" && method !== target)) return [];
  const written: readonly Argument[] = first.value.kind === "list" ? first.value.items : [first];
  return written
    .map(({ value }) => inspector.stepOf(where, value, "wrapper"))
    .flatMap((inner) => (isList(inner.value) ? itemsOf(inner.value).map((value) => ({ ...inner, value })) : inner))
    .map((inner) => applied(project, where, inner, holder));
}

function applied({ inspector }: DjangoProject, where: Surroundings, step: Step, view: HeapObject): Step {
  if (!step.value.objects.some(({ closure }) => closure)) return step;
  const call = { at: step.place, name: step.name, args: [objectValue(view)] };
  const result: Value | undefined = inspector.attempt(where.file, () =>
    inspector.run.evaluator.call(inspector.frameIn(where), step.value, call),
  );
  return { ...step, result };
}
