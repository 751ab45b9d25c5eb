// The routes of Nest's controllers and resolvers.
import { namesIn } from "../../../flow/evaluator/names";
import { classOf, type HeapObject } from "../../../flow/state/heap";
import { constantValue, objectValue, type Value } from "../../../flow/state/value";
import type { Statement } from "../../../languages/ir";
import { logsIn } from "../../../rules/access/libraryGuards";
import { matchesPattern } from "../../../rules/pattern";
import { NEST_CONTROLLERS, NEST_NAMES } from "../../../rules/routing/controllers";
import type { Endpoint, Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { bearingOn } from "../applications";
import { importing } from "../callers";
import { inheritsFrom, instanceOf, methodOf } from "../classes";
import { isNamed, type Recorder } from "../recorder";
import type { RouteFacts } from "../routeFacts";
import { letsAllPass, metadataKey, settle } from "../settling";
import { IDENTITY, type Meaning, type Mention, mentionOf, predicateStep, statedStep } from "../steps";
import { itemsOf, textsIn } from "../values";
import { actionsOf, controllersOf, endpointOf, mappingsOf } from "./actions";
import { type Annotation, Annotations, only } from "./annotations";
import { NestApplication } from "./nestApplication";

export function nestRoutes(inspector: Inspector): Endpoint[] {
  if (!inspector.files.some(importing(/^@nestjs\//))) return [];
  const annotations = new Annotations(inspector, "@nestjs/**");
  const application = new NestApplication(annotations);
  return controllersOf(annotations, NEST_CONTROLLERS)
    .flatMap((controller) => actionsOf(annotations, controller))
    .flatMap((action) => mappingsOf(action, NEST_CONTROLLERS))
    .flatMap((action) =>
      application.prefixesOf(action).map((prefix): Endpoint => {
        const endpoint = endpointOf(inspector, action, prefix, action.prefix, action.path);
        const all = [...action.classAnnotations.toReversed(), ...action.annotations];
        const facts = { ...endpoint, metadata: metadataIn(all) };
        const own = only(all, NEST_NAMES.guards).flatMap(({ args, place }) =>
          args.flatMap(itemsOf).map((guard) => ({ guard, place })),
        );
        const guards = [...bearingOn(inspector, action.place.path, application.guards), ...own].flatMap(
          ({ guard, place }) => guardSteps(annotations.recorder, guard, { name: "", place }, facts),
        );
        const middleware = application.middlewareOf(action).map((step) => settle(inspector, step, facts));
        return { ...endpoint, steps: [...middleware, ...guards] };
      }),
    );
}

function metadataIn(annotations: readonly Annotation[]): Map<string, Value> {
  return new Map(
    annotations.flatMap((annotation): [string, Value][] => {
      const { name, args } = annotation;
      if (isNamed(annotation, NEST_NAMES.metadata.api))
        return [[metadataKey(annotation) ?? "", args[1] ?? constantValue(true)]];
      return isNamed(annotation, NEST_NAMES.ownKey.api) ? [[name, args[0] ?? constantValue(true)]] : [];
    }),
  );
}

function guardSteps(recorder: Recorder, guard: Value, where: Mention, facts: RouteFacts): Step[] {
  const { inspector } = recorder;
  const type = guard.objects[0] && classOf(guard.objects[0]);
  const isA = ({ api }: { api: string }): boolean =>
    type ? inheritsFrom(type, api) : guard.apis.some(({ path }) => matchesPattern(api, path));
  const mention = { ...where, name: type ? mentionOf(type).name : (recorder.behind(guard)?.name ?? "guard") };
  const decides = type && methodOf(type, "canActivate");
  const passport = isA(NEST_NAMES.passport)
    ? [statedStep(mention, meaningOfPassport(recorder.behind(guard), type))]
    : [];
  if (!type || !decides)
    return passport[0] || isA(NEST_NAMES.harmlessGuard) ? passport : [statedStep(mention, "unknown")];
  const receiver = guard.objects[0] === type ? instanceOf(inspector, type) : objectValue(guard.objects[0] ?? type);
  if (letsAllPass(inspector, decides, receiver, facts)) {
    const isUsual = letsAllPass(inspector, decides, receiver, { ...facts, metadata: new Map() });
    return isUsual ? [] : [statedStep(mention, "open")];
  }
  return [settle(inspector, predicateStep(mention, decides, receiver), facts)];
}

/** A strategy may sign a caller in, and a subclass may take the answer over and never throw. */
function meaningOfPassport(made: Annotation | undefined, type: HeapObject | undefined): Meaning {
  const [base] = type?.class?.definition.bases ?? [];
  const strategies = made ? textsIn(...made.args) : base ? namesIn(base) : [];
  const body = type && methodOf(type, "handleRequest")?.closure?.definition.body;
  return strategies.some(logsIn) ? "open" : !body || throws(body) ? IDENTITY : "unknown";
}

function throws(body: readonly Statement[]): boolean {
  return body.some(
    (each) => each.kind === "throw" || (each.kind === "if" && throws([...each.then, ...each.otherwise])),
  );
}
