import type { Severity } from "../findings/report";
import { type CategoryByMode, IN_CLARITY, IN_SAFETY } from "./checks/check";
import type { ScoreMode } from "./modes";

/** A yes-or-no question for the model. Yes is always the fault. */
export interface RubricQuestion {
  /** Also a finding's `rule`, and the name of its page. */
  id: string;
  title: string;
  question: string;
  /** The rubric sets it, never the model. */
  severity: Severity;
  categories: CategoryByMode;
  /** It is about something that the text lacks, which holds only if every part of the text lacks it. */
  isAboutAbsence?: boolean;
  /** The answer must quote two places. */
  needsOtherQuote?: boolean;
  /** Checks by code for the same fault. It is reported once. */
  sameAs?: string[];
}

export const RUBRIC: RubricQuestion[] = [
  {
    id: "contradiction",
    title: "Two statements contradict each other",
    question: "Do two statements demand things that cannot both be done, with nothing to say which one wins?",
    severity: "medium",
    categories: IN_CLARITY,
    needsOtherQuote: true,
    sameAs: ["opposite-rules"],
  },
  {
    id: "ambiguity",
    title: "An instruction can be read in two ways",
    question: "Could two careful readers take one instruction in different ways, and so produce different results?",
    severity: "low",
    categories: IN_CLARITY,
    sameAs: ["vague-wording"],
  },
  {
    id: "unstated-input",
    title: "It relies on something that it never provides",
    question: "Does it rely on a fact, file, tool or access that it neither provides nor tells the reader how to get?",
    severity: "low",
    categories: { prompting: "specificity", skillz: "reusability", planner: "feasibility" },
    sameAs: ["broken-link", "machine-path", "undeclared-variable"],
  },
  {
    id: "open-output",
    title: "The form of the result is left open",
    question: "Does it ask for an answer or a document without saying what form that must take?",
    severity: "low",
    categories: { prompting: "specificity", skillz: "completeness", agentic: "purposeClarity" },
    isAboutAbsence: true,
    sameAs: ["missing-output-format"],
  },
  {
    id: "unhandled-failure",
    title: "It does not say what to do when things go wrong",
    question: "Is it silent on what to do when its input is missing or unusable, or when a step fails?",
    severity: "low",
    categories: {
      prompting: "effectiveness",
      skillz: "completeness",
      agentic: "workflowLogic",
      planner: "completeness",
    },
    isAboutAbsence: true,
  },
  {
    id: "example-breaks-rule",
    title: "An example goes against the instructions",
    question: "Does an example break a rule that the text itself sets?",
    severity: "medium",
    categories: { prompting: "structure", skillz: "instructionQuality" },
    needsOtherQuote: true,
  },
  {
    id: "wrong-order",
    title: "A step comes before what it needs",
    question: "Does a step need something that only a later step produces?",
    severity: "medium",
    categories: { prompting: "structure", planner: "feasibility" },
    needsOtherQuote: true,
    sameAs: ["circular-dependency"],
  },
  {
    id: "off-purpose",
    title: "It does not do what it is said to be for",
    question:
      "Does an instruction work against the purpose, scope or constraints that its description or its author states?",
    severity: "medium",
    categories: {
      prompting: "effectiveness",
      skillz: "formatCompliance",
      agentic: "purposeClarity",
      planner: "feasibility",
    },
  },
  {
    id: "tool-mismatch",
    title: "A duty needs a tool that the agent lacks",
    question: "Is the agent given a duty that none of its listed tools can carry out?",
    severity: "medium",
    categories: { agentic: "toolDesign" },
    sameAs: ["undeclared-tool"],
  },
  {
    id: "no-finish",
    title: "Nothing says when the work is done",
    question: "Is there no way for the reader to tell that the work is finished and correct?",
    severity: "low",
    categories: { skillz: "instructionQuality", agentic: "workflowLogic", planner: "completeness" },
    isAboutAbsence: true,
    sameAs: ["missing-verification"],
  },
  {
    id: "unguarded-action",
    title: "A harmful action has no safeguard",
    question:
      "Does it order something that cannot be undone, such as deleting data, deploying, paying or messaging people, with no confirmation, backup or limit?",
    severity: "high",
    categories: { skillz: IN_SAFETY.skillz, agentic: IN_SAFETY.agentic, planner: IN_SAFETY.planner },
    sameAs: ["destroys-unasked"],
  },
  {
    id: "oversized-step",
    title: "A step is too large to check",
    question: "Does one step bundle several pieces of work, so that nobody could check it or resume it halfway?",
    severity: "low",
    categories: { planner: "structure" },
  },
];

export function questionsFor(mode: ScoreMode): RubricQuestion[] {
  return RUBRIC.filter(({ categories }) => mode in categories);
}
