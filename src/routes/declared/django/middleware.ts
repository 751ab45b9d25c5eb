// The middleware that a Django project's settings put before every view.
import { matchesPattern } from "../../../rules/pattern";
import { DJANGO } from "../../../rules/routing/django";
import type { Endpoint, Step } from "../../endpoint";
import { instanceOf, methodOf } from "../classes";
import { settle } from "../settling";
import { filterStep, IDENTITY, mentionOf, statedStep } from "../steps";
import { classIn, functionIn, textsIn } from "../values";
import type { DjangoProject } from "./project";
import type { ViewEndpoint } from "./views";

const HOOKS = ["__call__", "process_request", "process_view"];

export function withMiddleware(project: DjangoProject, endpoints: readonly ViewEndpoint[]): Endpoint[] {
  const { inspector } = project;
  const [root] = project.roots;
  const names = root
    ? textsIn(project.setting("MIDDLEWARE", root.path) ?? project.setting("MIDDLEWARE_CLASSES", root.path))
    : [];
  const own = names.flatMap((name): Step[] => {
    const value = root && project.valueNamed(name, root);
    const type = classIn(value);
    if (!type) {
      const factory = functionIn(value);
      const run = factory && functionIn(project.recorder.run(factory));
      return run ? [filterStep(mentionOf(factory), run)] : [];
    }
    return HOOKS.flatMap((hook) => methodOf(type, hook) ?? []).map((hook) =>
      filterStep(mentionOf(type), hook, instanceOf(inspector, type)),
    );
  });
  const isOpen = ({ means, value }: Step): boolean =>
    means === "open" || value.apis.some(({ path }) => matchesPattern(DJANGO.needsNoLogin.api, path));
  return endpoints.map((endpoint) => {
    // The REST framework's views opt out, and have permissions instead.
    const isExempt = endpoint.steps.some(isOpen) || endpoint.isRest;
    const needsLogin = names.includes(DJANGO.requiresLoginEverywhere) && !isExempt;
    const login = needsLogin
      ? [statedStep({ name: "LoginRequiredMiddleware", place: endpoint.declaredAt }, IDENTITY)]
      : [];
    return {
      ...endpoint,
      steps: [...login, ...own.map((step) => settle(inspector, step, endpoint)), ...endpoint.steps],
    };
  });
}
