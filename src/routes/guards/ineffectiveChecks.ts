// Checks whose answer is dropped, and refusals after which the work is done all the same.
import { mayEnforce } from "../../rules/access/libraryGuards";
import type { Detection, Place } from "../../rules/detection";
import { type Act, inOrder } from "../reading/acts";
import { asksAboutCaller } from "../reading/following";
import { type CallTerm, FROM, partsOf } from "../reading/terms";
import { type Code, outcomeOf } from "./outcome";
import type { Protection } from "./protection";
import { Tests } from "./truth";

export function ineffectiveChecks(routes: readonly Protection[]): Detection[] {
  const codes = new Map<readonly Act[], { code: Code; route: Protection }>();
  for (const route of routes) {
    const { steps, handler } = route.reading;
    for (const { acts, mustProceed } of steps)
      if (acts && !codes.has(acts)) codes.set(acts, { code: { acts, isStep: true, mustProceed }, route });
    codes.set(handler, { code: { acts: handler, isStep: false }, route });
  }
  const found = new Map<string, Detection>();
  let tested: Map<string, Place> | undefined;
  const testOf = (call: CallTerm): Place | undefined =>
    (tested ??= testedQuestions([...codes.keys()])).get(keyOf(call));
  for (const { code, route } of codes.values()) {
    const { method, path } = route.reading.endpoint;
    for (const detection of [...ignoredAnswers(code, testOf), ...voidDenials(code, route)]) {
      const key = `${detection.path} ${detection.start}`;
      if (!found.has(key)) found.set(key, { ...detection, entries: [`${method} ${path}`] });
    }
  }
  return [...found.values()];
}

function ignoredAnswers({ acts }: Code, testOf: (call: CallTerm) => Place | undefined): Detection[] {
  const placed = inOrder(acts);
  const refusesItself = ({ at }: CallTerm): boolean =>
    placed.some(({ act, via }) => (act.kind === "throw" || act.kind === "deny") && via.some((call) => call.at === at));
  return placed.flatMap(({ act }): Detection[] => {
    if (act.kind !== "ignored") return [];
    const { call } = act;
    const isOnlyQuestion = call.result
      ? call.result.kind !== "constant" && !refusesItself(call)
      : !mayEnforce(call.name);
    if (!isOnlyQuestion) return [];
    const sibling = testOf(call);
    const trace = [
      ...(sibling ? [{ ...sibling, note: "Here the same check decides" }] : []),
      { ...call.at, note: "Here its answer is dropped" },
    ];
    return [
      {
        rule: "ineffective-access-check",
        ...call.at,
        trace,
        caveats: sibling ? [] : mayEnforce(call.name) ? ["mayBeMeant"] : ["uncertainPattern"],
      },
    ];
  });
}

function testedQuestions(codes: readonly (readonly Act[])[]): Map<string, Place> {
  const tested = new Map<string, Place>();
  for (const { act } of codes.flatMap(inOrder)) {
    if (act.kind !== "branch" || !(act.test.turnsOn & FROM.caller)) continue;
    for (const part of partsOf(act.test, ({ kind }) => kind !== "call")) {
      if (part.kind === "call" && asksAboutCaller(part.name) && !tested.has(keyOf(part)))
        tested.set(keyOf(part), act.at);
    }
  }
  return tested;
}

function keyOf({ name, definition }: CallTerm): string {
  return `${name} ${definition?.path} ${definition?.start}`;
}

function voidDenials(code: Code, { reading }: Protection): Detection[] {
  const found: Detection[] = [];
  outcomeOf(code, new Tests("anyone", reading.endpoint), {
    onVoidDenial({ at, denial }, branch, work) {
      if (denial === "error" || denial === "missing") return;
      const trace = [
        { ...branch.at, note: "The check" },
        { ...at, note: "It refuses here, and does not return" },
        ...(work ? [{ ...work, note: "The work is done all the same" }] : []),
      ];
      const place = at.path === branch.at.path && at.start >= branch.at.start ? at : branch.at;
      found.push({
        rule: "ineffective-access-check",
        ...place,
        trace,
        caveats: [denial === "redirect" ? "mayBeMeant" : "uncertainPattern"],
      });
    },
  });
  return found;
}
