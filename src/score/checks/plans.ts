import { type Dependency, dependenciesOf, stepsOf } from "../file/steps";
import { type ScoreCheck, SOURCES } from "./check";
import { plan } from "./examples";

const MAX_STEPS_IN_A_ROW = 15;

const missingSteps: ScoreCheck = {
  id: "missing-steps",
  title: "The plan is not broken into steps",
  about: `A plan needs a list, a table or sections to be followed and ticked off. More than ${MAX_STEPS_IN_A_ROW} steps with no phases is of low severity.`,
  source: SOURCES.own,
  severity: "medium",
  categories: { planner: "structure" },
  advice: "Number the steps, and group them into phases that each end in a check.",
  faulty: [plan("We will add the endpoint, change the form and release it some time next week.")],
  sound: [plan("1. Add the endpoint.\n2. Change the form.")],
  find(file) {
    const steps = stepsOf(file);
    const sections = file.sections.filter(({ kind }) => kind !== "label");
    if (steps.length + file.listItems.length < 2 && sections.length < 3) {
      return [{ explanation: "There is no order of work, and nothing to tick off." }];
    }
    const explanation = `Its ${steps.length} steps run on with no phase or checkpoint between them.`;
    return steps.length > MAX_STEPS_IN_A_ROW && sections.length < 2 ? [{ severity: "low", explanation }] : [];
  },
};

const unknownDependency: ScoreCheck = {
  id: "unknown-dependency",
  title: "A step depends on one that does not exist",
  about:
    'Assay reads "depends on", "after", "requires", "blocked by" and a table\'s "Depends on" column, and looks for the step, task or phase that they name.',
  source: SOURCES.own,
  severity: "medium",
  categories: { planner: "feasibility" },
  advice: "Correct the number, or add the missing step.",
  needsEnglish: true,
  faulty: [
    plan("1. Add the endpoint.\n2. Change the form (depends on step 4)."),
    plan(
      "| Task | Work | Depends on |\n| --- | --- | --- |\n| T1 | Add the endpoint | |\n| T2 | Change the form | T1, T7 |",
    ),
  ],
  sound: [plan("1. Add the endpoint.\n2. Change the form (depends on step 1). Retry after 30 seconds.")],
  find: (file) =>
    dependenciesOf(file)
      .filter(({ on }) => !on)
      .map(({ span, name }) => ({ span, explanation: `The plan defines nothing called "${name}".` })),
};

const circularDependency: ScoreCheck = {
  id: "circular-dependency",
  title: "Steps wait for each other",
  about:
    "No step of a cycle can ever start. A step that merely depends on a later one can be carried out, but not in the order written, which is of low severity.",
  source: SOURCES.own,
  severity: "high",
  categories: { planner: "feasibility" },
  advice: "Drop one of the dependencies, or split a step in two.",
  needsEnglish: true,
  faulty: [
    plan("## Task 1: Add the endpoint\n\nDepends on: Task 2\n\n## Task 2: Change the form\n\nDepends on: Task 1"),
    plan("1. Change the form, after step 2.\n2. Add the endpoint."),
  ],
  sound: [plan("## Task 1: Add the endpoint\n\nDepends on: none\n\n## Task 2: Change the form\n\nDepends on: Task 1")],
  find(file) {
    // "After step 2, run the tests" often stands at the end of step 2 itself.
    const isAside = ({ from, on, span }: Dependency) =>
      on === from && /(after|once) $/i.test(file.prose.slice(Math.max(0, span.start - 6), span.start));
    const dependencies = dependenciesOf(file).filter((dependency) => !isAside(dependency));
    const edges = dependencies.flatMap(({ from, on }) => (on ? [[from, on] as const] : []));
    // Every cycle has a link that points down the page, so reporting only those names each cycle once.
    return dependencies.flatMap(({ from, on, span, name }) => {
      if (!on || on.start < from.start || (on !== from && on.start < from.end && on.kind !== from.kind)) return [];
      if (reaches(edges, on, from)) return [{ span, explanation: `"${name}" in turn waits for this step.` }];
      const advice = "Put the steps in the order in which they can be done.";
      return [{ span, severity: "low", advice, explanation: `"${name}" comes later than the step that needs it.` }];
    });
  },
};

export const planChecks = [missingSteps, unknownDependency, circularDependency];

export function reaches<Node>(edges: readonly (readonly [Node, Node])[], start: Node, goal: Node): boolean {
  const seen = new Set([start]);
  for (const node of seen) {
    for (const [from, to] of edges) if (from === node) seen.add(to);
  }
  return seen.has(goal);
}
