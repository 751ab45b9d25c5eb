// The handlers of Django's views, with their decorators, mixins and permissions.
import type { HeapObject } from "../../../flow/state/heap";
import { objectValue, type Value } from "../../../flow/state/value";
import { matchesPattern } from "../../../rules/pattern";
import { DJANGO, INHERITED_HANDLERS, REST_FRAMEWORK } from "../../../rules/routing/django";
import type { Endpoint, Step } from "../../endpoint";
import { fullPath } from "../../paths";
import { only } from "../annotated/annotations";
import { actionsOf } from "../annotated/actions";
import { attributeOf, inheritsFrom, instanceOf, isClass, libraryBases, methodOf } from "../classes";
import { isNamed, type NotedCall } from "../recorder";
import { mentionOf } from "../steps";
import { classIn, constantText, entriesOf, functionIn, textsIn, upperCaseNames } from "../values";
import { decoratorSteps, dispatchSteps, wrapperStep } from "./dispatching";
import { permissionSteps } from "./permissions";
import type { DjangoProject } from "./project";

const HTTP_METHODS = ["get", "post", "put", "patch", "delete"];

export interface ViewEndpoint extends Endpoint {
  /** It is a view of the REST framework. */
  isRest?: boolean;
}

interface ClassRoute {
  method: string;
  path: string;
  /** The name of the method that answers. */
  action: string;
  /** What takes the place of the class's attributes. */
  overrides: ReadonlyMap<string, Value>;
}

export class Views {
  constructor(private readonly project: DjangoProject) {}

  endpointsOf(given: Value, path: string, pattern: NotedCall): ViewEndpoint[] {
    const { recorder } = this.project;
    const wrappers: NotedCall[] = [];
    const dotted = constantText(given);
    let view = dotted ? this.project.valueNamed(dotted, pattern.where.file) : given;
    for (let call; (call = recorder.behind(view)) && call.name !== "as_view" && call.args[0]; view = call.args[0])
      wrappers.push(call);
    const outer = wrappers.map((call) => wrapperStep(this.project, call));
    const made = recorder.behind(view);
    const found = made?.receiver
      ? this.ofClassView(made.receiver, made, path, pattern)
      : this.ofFunction(view, path, pattern, wrappers);
    return found.map((endpoint) => ({ ...endpoint, steps: [...outer, ...endpoint.steps] }));
  }

  endpointsOfViewSet(type: HeapObject, path: string, registration: NotedCall): ViewEndpoint[] {
    const key =
      ["lookup_url_kwarg", "lookup_field"].map((name) => constantText(attributeOf(type, name))).find(Boolean) ?? "pk";
    const base = (isDetail: boolean): string => (isDetail ? fullPath(path, `{${key}}`) : path);
    const usual = REST_FRAMEWORK.routes
      .filter(({ action }) => hasHandler(type, action))
      .map(({ action, method, isDetail }) => ({ action, method, path: base(isDetail), overrides: new Map() }));
    const extra = (isClass(type) ? actionsOf(this.project.annotations, type) : []).flatMap(
      ({ name: action, annotations }) =>
        only(annotations, REST_FRAMEWORK.action)
          .slice(0, 1)
          .flatMap(({ name, args, named }) => {
            const isDetail = name === "detail_route" || named.get("detail")?.constant === true;
            const methods = upperCaseNames(named.get("methods") ?? args[0]);
            const own = fullPath(base(isDetail), constantText(named.get("url_path")) ?? action);
            return (methods.length > 0 ? methods : ["GET"]).map((method) => ({
              action,
              method,
              path: own,
              overrides: named,
            }));
          }),
    );
    return this.ofClass(type, [...usual, ...extra], registration);
  }

  private ofFunction(view: Value, path: string, { place }: NotedCall, wrappers: readonly NotedCall[]): ViewEndpoint[] {
    const handler = functionIn(view);
    const annotations = handler ? this.project.annotations.on(handler) : [];
    const [restView] = only(annotations, REST_FRAMEWORK.functionView);
    const limit = restView ?? [...annotations, ...wrappers].find((call) => isNamed(call, DJANGO.limitsMethods.api));
    const listed = upperCaseNames(limit?.args[0] ?? limit?.named.get("http_method_names")).filter((word) =>
      HTTP_METHODS.includes(word.toLowerCase()),
    );
    const methods = listed.length > 0 ? listed : [!limit ? "ANY" : limit.name === "require_POST" ? "POST" : "GET"];
    const [given] = only(annotations, REST_FRAMEWORK.permissionsOfFunction);
    return methods.map((method) => {
      const permissions = restView
        ? permissionSteps(this.project, given?.args[0], (given ?? restView).place, { method, path })
        : [];
      const steps = [...permissions, ...(handler ? decoratorSteps(this.project, handler) : [])];
      const group = handler?.closure?.file.path ?? place.path;
      return {
        method,
        path,
        declaredAt: place,
        handler,
        group,
        steps,
        hasUnknownSteps: !handler,
        isRest: restView !== undefined,
      };
    });
  }

  private ofClassView(
    view: Value,
    { args: [actions], named: overrides }: NotedCall,
    path: string,
    pattern: NotedCall,
  ): ViewEndpoint[] {
    const type = classIn(view) ?? this.standInFor(view);
    const bound = entriesOf(actions).map(([method, action]) => ({ method, action: constantText(action) ?? method }));
    const own = HTTP_METHODS.filter((method) => hasHandler(type, method)).map((method) => ({ method, action: method }));
    const handlers = bound.length > 0 ? bound : own.length > 0 ? own : [{ method: "any", action: "dispatch" }];
    return this.ofClass(
      type,
      handlers.map(({ method, action }) => ({ method: method.toUpperCase(), action, path, overrides })),
      pattern,
    );
  }

  /** A library's view is taken as a class that only inherits from it. */
  private standInFor(view: Value): HeapObject {
    const type = this.project.inspector.run.store.allocate("object");
    type.parents = [view];
    return type;
  }

  private ofClass(type: HeapObject, routes: readonly ClassRoute[], { place }: NotedCall): ViewEndpoint[] {
    const { project } = this;
    const allowed = textsIn(attributeOf(type, "http_method_names"));
    const isRest = inheritsFrom(type, REST_FRAMEWORK.view.api);
    return routes
      .filter(({ method }) => allowed.length === 0 || method === "ANY" || allowed.includes(method.toLowerCase()))
      .map((route) => {
        const { method, path, action, overrides } = route;
        const handler = methodOf(type, action);
        const { steps, hasUnknownSteps } = dispatchSteps(project, type, route, place);
        const where = isClass(type) ? mentionOf(type).place : place;
        const permissions: Step[] = isRest
          ? permissionSteps(project, overrides.get("permission_classes"), where, route, type)
          : [];
        return {
          ...{ method, path, declaredAt: place, handler, hasUnknownSteps, isRest },
          receiver: isClass(type) ? instanceOf(project.inspector, type) : objectValue(type),
          group: isRest && isClass(type) ? `${where.path} ${type.class.definition.name}` : where.path,
          steps: [
            ...steps,
            ...permissions,
            ...(handler && action !== "dispatch" ? decoratorSteps(project, handler) : []),
          ],
        };
      });
  }
}

function hasHandler(type: HeapObject, name: string): boolean {
  const bases = libraryBases(type);
  const isInherited = INHERITED_HANDLERS.some(
    ({ api, has }) => has.includes(name) && bases.some((base) => matchesPattern(api, base)),
  );
  return isInherited || methodOf(type, name) !== undefined;
}
