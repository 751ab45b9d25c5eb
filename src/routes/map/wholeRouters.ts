// Where a router is a handler, `signedIn(router)` puts middleware before all of its routes.
import type { Value } from "../../flow/state/value";
import type { Step } from "../endpoint";
import type { Operand } from "./operands";
import type { Routers } from "./routers";
import { calledBy, unwrap } from "./unwrapping";

/** Many of a library's functions take a router and serve no request. */
const NAMES_MIDDLEWARE = /handler|middleware|wrap|auth|protect|jwt|require|verif/i;

/** Takes what a call has given. The last such result is taken to be what is served. */
export function noteWrappedRouter(routers: Routers, result: Operand): void {
  const { value, wrappers } = unwrap(result, routers.isNode);
  if (!wrappers[0] || !passesRequestsOn(wrappers[0], result.value)) return;
  for (const node of routers.nodesIn(value)) {
    // A router that was wrapped under some setting is by now either itself or its wrapper.
    const earlier = node.wrappers?.filter(({ isConditional }) => isConditional) ?? [];
    node.wrappers = [...routers.addedTo(node, wrappers), ...earlier];
  }
}

function passesRequestsOn({ kind, name, value }: Step, result: Value): boolean {
  const closure = result.objects[0]?.closure;
  if (closure) return calledBy(closure, ({ objects, apis }) => objects.length + apis.length > 0) !== undefined;
  return kind === "middleware" || (value.objects.length === 0 && NAMES_MIDDLEWARE.test(name));
}
