import type { Value } from "../../flow/state/value";
import { walkStatements } from "../../languages/walk";

/** Whether a route's last function lets requests go on to later routes. A library's is taken to. */
export function passesOn({ objects: [object] }: Value): boolean {
  if (!object?.closure) return !object;
  const { parameters, body } = object.closure.definition;
  const next = parameters.length > 1 ? parameters.at(-1)?.name : undefined;
  let isFound = false;
  walkStatements(body, (node) => {
    if (node.kind !== "call" || node.args.length > 0) return;
    isFound ||=
      node.callee.kind === "name"
        ? node.callee.name === next
        : node.callee.kind === "member" && node.callee.name === "Next";
  });
  return isFound;
}

/** It is not even given the means to pass a request on. */
export function answersAlone(value: Value): boolean {
  const parameters = value.objects[0]?.closure?.definition.parameters;
  return (
    parameters?.length === 2 && parameters.every(({ name, rest }) => !rest && !/next/i.test(name)) && !passesOn(value)
  );
}
