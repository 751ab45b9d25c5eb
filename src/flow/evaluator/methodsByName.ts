// Where nothing says what an object is, as when it is passed in, a telling method name can still find its code.
import type { Api } from "../state/api";
import { deepTaints } from "../state/contents";
import type { HeapObject } from "../state/heap";
import type { Frame, Invocation } from "../run";
import type { Value } from "../state/value";
import type { World } from "../world/world";

const MAX_CANDIDATES = 2;
/** Names of one word, such as `get`, are every library's. */
const TWO_WORDS = /[a-z](?:[A-Z]|_[a-z])/;
const SAYS_LITTLE = new Set(["lookup", "getter", "setter"]);

export function indexMethods({ backlog, tables }: World): void {
  for (const object of backlog.functions) {
    const { closure } = object;
    const name = closure?.heldAs ?? closure?.definition.name ?? "";
    if (!closure?.owner || closure.file.isTest || !TWO_WORDS.test(name)) continue;
    const known = tables.method.get(name);
    if (known) known.push(object);
    else tables.method.set(name, [object]);
  }
}

/** The project's methods that a call may mean, if it hands a client's input to an object that nothing is known of. */
export function methodsMeantBy({ run, file }: Frame, holder: Value, call: Invocation, written: Api): HeapObject[] {
  if (holder.objects.length + holder.apis.length + holder.taints.length > 0 || !TWO_WORDS.test(call.name)) return [];
  const { sanitizers, guards, behaviours } = written.models;
  if (sanitizers.length + guards.length > 0 || behaviours.some(({ does }) => !SAYS_LITTLE.has(does))) return [];
  const given = [...call.args, ...(call.named?.values() ?? [])];
  if (!given.some((value) => deepTaints(run.store, value).some(({ origin }) => origin === "input"))) return [];
  const others = (run.world.lookUp("method", call.name) ?? []).filter(
    ({ closure }) =>
      closure?.file.rules === file.rules && !run.calls.some(({ definition }) => definition === closure.definition),
  );
  return others.length <= MAX_CANDIDATES ? others : [];
}
