// Where nothing says what an object is, as when it is passed in, a telling method name can still find its code.
import type { Api } from "./api";
import { deepTaints } from "./contents";
import type { HeapObject } from "./heap";
import type { Frame, Invocation, Run } from "./run";
import type { Value } from "./value";

const MAX_CANDIDATES = 2;
/** Names of one word, such as `get`, are every library's. */
const TWO_WORDS = /[a-z](?:[A-Z]|_[a-z])/;
const SAYS_LITTLE = new Set(["lookup", "getter", "setter"]);

export function indexMethods(run: Run): void {
  for (const object of run.backlog.functions) {
    const { closure } = object;
    const name = closure?.heldAs ?? closure?.definition.name ?? "";
    if (!closure?.owner || closure.file.isTest || !TWO_WORDS.test(name)) continue;
    const known = run.methodsByName.get(name);
    if (known) known.push(object);
    else run.methodsByName.set(name, [object]);
  }
}

/** The project's methods that a call may mean, if it hands a client's input to an object that nothing is known of. */
export function methodsMeantBy({ run, file }: Frame, holder: Value, call: Invocation, written: Api): HeapObject[] {
  const named = run.methodsByName.get(call.name);
  if (!named || holder.objects.length + holder.apis.length + holder.taints.length > 0) return [];
  const { sanitizers, guards, behaviours } = written.models;
  if (sanitizers.length + guards.length > 0 || behaviours.some(({ does }) => !SAYS_LITTLE.has(does))) return [];
  const given = [...call.args, ...(call.named?.values() ?? [])];
  if (!given.some((value) => deepTaints(run.store, value).some(({ origin }) => origin === "input"))) return [];
  const others = named.filter(
    ({ closure }) =>
      closure?.file.rules === file.rules && !run.root.calls.some(({ definition }) => definition === closure.definition),
  );
  return others.length <= MAX_CANDIDATES ? others : [];
}
