import { SINK_PARAMETER_NAMES } from "../../rules/parameterNames";
import type { Sink } from "../../rules/schema";
import type { Api } from "../state/api";
import type { Invocation } from "../run";
import { UNKNOWN } from "../state/value";

/** Rules know most sinks by position, so an argument that is given by name is put there too. */
export function withSinksInPosition(call: Invocation, apis: readonly Api[]): Invocation {
  let { args } = call;
  for (const sink of apis.flatMap(({ models }) => models.sinks)) {
    const { argument: position = 0, kind } = sink;
    if (typeof position !== "number" || position < call.args.length || mayTakeAnyName(sink)) continue;
    for (const [name, value] of call.named ?? []) {
      if (!SINK_PARAMETER_NAMES[kind]?.test(name)) continue;
      const length = Math.max(args.length, position + 1);
      args = Array.from({ length }, (_, at) => args[at] ?? UNKNOWN).with(position, value);
    }
  }
  return args === call.args ? call : { ...call, args };
}

/** A method that is known by its name alone may be an ORM's, whose named arguments are columns. */
function mayTakeAnyName({ api, when }: Sink): boolean {
  return /^\{?(~|\*\*)/.test(api) && !when?.some(({ matches, not }) => matches !== undefined && !not);
}
