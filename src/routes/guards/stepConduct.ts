// What a step's code does to each kind of caller. Routes share that, unless their own path or method decides a test.
import { type Act, inOrder } from "../reading/acts";
import { FROM, type Term } from "../reading/terms";
import type { Guard } from "../route";
import { gatesIn, type Visitors } from "./gates";
import { type Code, type Outcome, outcomeOf } from "./outcome";

export interface Conduct {
  readonly strongest: Guard | undefined;
  readonly anonymous: Outcome;
  readonly member: Outcome;
}

const STRONGEST_FIRST: Guard["checks"][] = ["role", "ownership", "identity"];

const known = new WeakMap<readonly Act[], { routeTests: Term[]; conducts: Map<string, Conduct> }>();

export function conductOf(code: Code, visitors: Visitors): Conduct {
  const { routeTests, conducts } = known.get(code.acts) ?? {
    routeTests: routeTestsIn(code.acts),
    conducts: new Map<string, Conduct>(),
  };
  known.set(code.acts, { routeTests, conducts });
  const key = routeTests.flatMap((test) => Object.values(visitors).map((tests) => tests.truthOf(test))).join();
  const conduct = conducts.get(key) ?? workOut(code, visitors);
  conducts.set(key, conduct);
  return conduct;
}

function routeTestsIn(acts: readonly Act[]): Term[] {
  return inOrder(acts).flatMap(({ act }) => (act.kind === "branch" && act.test.turnsOn & FROM.address ? act.test : []));
}

function workOut(code: Code, visitors: Visitors): Conduct {
  const gates = gatesIn(code, visitors);
  const [strongest] = STRONGEST_FIRST.flatMap((checks) => gates.filter((gate) => gate.checks === checks));
  return { strongest, anonymous: outcomeOf(code, visitors.anonymous), member: outcomeOf(code, visitors.member) };
}
