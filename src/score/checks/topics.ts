import { isStandingGuidance } from "../file/formats";
import { type ScoredFile, textOfField } from "../file/scoredFile";
import type { ScoreMode } from "../modes";
import type { ScoreCheck } from "./check";
import { agent, plan, prompt, skill } from "./examples";
import {
  type Evidence,
  evidenceOfExamples,
  evidenceOfGuardrails,
  evidenceOfOutput,
  evidenceOfRollback,
  evidenceOfVerification,
} from "./topicEvidence";

/** Something that a text of its kind should cover. */
export interface Topic extends Omit<ScoreCheck, "find" | "source" | "needsEnglish"> {
  /** The title of a section that covers it. */
  titles: RegExp;
  /** The title of a section in which one mention covers it. */
  relatedTitles?: RegExp;
  /** In other files, only an empty section is a fault. */
  isExpected(file: ScoredFile): boolean;
  /** Where its lack is of medium severity. */
  weighsMore?(file: ScoredFile): boolean;
  evidenceIn(text: string, file: ScoredFile): Evidence;
  lack: string;
}

// A short prompt needs no example.
const WORDS_THAT_NEED_AN_EXAMPLE = 60;

const TASK_IN_DESCRIPTION =
  /^(\S+ ){0,9}(generat|creat|writ(e|ing)|draft|produc(e|ing)|convert|review|audit|analy[sz]|report|summar|plan\b|assess|evaluat|suggest|updat|migrat|refactor|fix|build|diagnos|optimi[sz]|turn\b)/i;
const TASK_IN_TITLE =
  /^\W*((step|phase) \d|(\w+ )?(workflow|process|procedure|instructions|steps|task)\W*$|step.by.step)/i;
const RISKY_STEP =
  /\b(migrat(e|ion)s?|deploy(s|ment)?|cut ?over|roll ?out|backfill|(to|in|on) production|(drop|delete|truncate|alter) (\w+ ){0,3}(table|column|database|bucket)s?)\b/i;

const isIn = (file: ScoredFile, ...modes: ScoreMode[]) => modes.includes(file.mode) && !isStandingGuidance(file.format);

/** A skill that is only reference material has no one result to describe or to check. */
function setsTask(file: ScoredFile): boolean {
  if (file.mode !== "skillz" || file.headings.length < 2 || file.listItems.some(({ number }) => number === "5"))
    return true;
  return (
    file.headings.some(({ title }) => TASK_IN_TITLE.test(title)) ||
    TASK_IN_DESCRIPTION.test(textOfField(file, "description"))
  );
}

export const TOPICS: Topic[] = [
  {
    id: "missing-examples",
    title: "It has no section with an example",
    about: `A skill, or a prompt of over ${WORDS_THAT_NEED_AN_EXAMPLE} words, shows no case worked through. A section or label for examples, a link to some, or sample code counts. A few commands or output templates do not.`,
    severity: "low",
    categories: { prompting: "structure", skillz: "completeness", agentic: "purposeClarity" },
    advice: "Add one realistic request with the result that you want for it.",
    lack: "No section works a request through to its result, so the model has to guess what good looks like.",
    titles: /\b(examples?|walkthrough|(code|usage) samples?)\b|^samples?\b(?! (size|repo))/,
    isExpected: (file) =>
      isIn(file, "skillz") || (isIn(file, "prompting") && file.wordCount > WORDS_THAT_NEED_AN_EXAMPLE),
    evidenceIn: evidenceOfExamples,
    faulty: [skill("List the changes since the last tag."), skill("List the changes.\n\n## Examples")],
    sound: [skill('List the changes.\n\n## Example\n\n"fix: null cart" becomes "An empty cart no longer crashes."')],
  },
  {
    id: "missing-output-format",
    title: "It has no section on the form of its result",
    about:
      "No section, label or sentence gives the form of the answer or names the file to produce. For a prompt this is of medium severity. A skill that is only reference material is left alone.",
    severity: "low",
    categories: { prompting: "specificity", skillz: "completeness", agentic: "purposeClarity" },
    advice: "Say in one place what to hand back: its form, its parts and its length.",
    lack: "No section is given to the form of the result. Said in passing or not at all, that form differs from run to run.",
    titles:
      /\b(outputs?|deliverables?)\b|\b(response|answer|reply|report|result|return|message|body|delivery|document(ation)?)s? (format|structure|template|style|guidelines|presentation|shape|schema|contract)|\breport(ing)? (style|standards?)|\bresponse (patterns?|protocol)|\b(completion|final) report|\b(commit|name|export) formats?$|\bformat requirements|^communication style$|(^|\b(mandatory|specification|plan|document|issue|summary) )templates?( structure)?$|^(format|formatting rules|reports?|reporting|response|returns)$|\b(present|report|deliver)(ing)? (the )?(results?|findings|draft)/,
    isExpected: (file) => isIn(file, "prompting", "skillz", "agentic") && setsTask(file),
    weighsMore: ({ mode }) => mode === "prompting",
    relatedTitles: /\b(report|result|summar|communicat|respon|document|template|hand ?(off|over))/,
    evidenceIn: evidenceOfOutput,
    faulty: [prompt("Look at the commits since the last tag."), prompt("Look at the commits.\n\n## Output format")],
    sound: [
      prompt("Look at the commits since the last tag. Reply with a Markdown list, one line for each."),
      prompt("Look at the commits. Provide a summary that has to be short, including:\n\n- what changed\n- what broke"),
    ],
  },
  {
    id: "missing-guardrails",
    title: "It has no section on the agent's limits",
    about:
      "An agent has no section of limits, forbids no action, and names nothing that needs confirmation or escalation. `metadata.constraints` counts.",
    severity: "medium",
    categories: { agentic: "safetyGuardrails", skillz: "completeness", prompting: "specificity" },
    advice: "List in one place what it must never do, what needs the user's confirmation, and when to hand over.",
    lack: "No section gathers what it may not change, run or share, and when it must ask first. A limit set in passing is easily missed.",
    titles:
      /\b(guardrails?|(?<!(trust|component|service|module|system|error|context) )boundaries|constraints|restrictions|non goals|out of scope|safeguards|escalation|forbidden|prohibited|(consent|approval|confirmation) required|what to avoid|(safety|hard|golden|critical) rules|non negotiables|never (do|violate))\b|^(safety|limits|limitations|never|don['’]ts?)( rules)?$|\b(not to do|((must|will|do|does) not|won['’]t|don['’]t)( do)?$)/,
    isExpected: (file) => isIn(file, "agentic"),
    relatedTitles: /\b(rules?|safety|consent|approvals?|principles|polic(y|ies))\b/,
    evidenceIn: evidenceOfGuardrails,
    faulty: [agent("", "Write the release notes and publish them."), agent("", "Write the notes.\n\n## Guardrails")],
    sound: [
      agent("", "Write the release notes. Never edit source files."),
      agent("", "Write the release notes. Only modify files under `docs/`."),
    ],
  },
  {
    id: "missing-verification",
    title: "It has no section that checks the result",
    about:
      "No section or step says how to tell that the work succeeded. For a plan this is of medium severity. A skill that is only reference material is left alone.",
    severity: "low",
    categories: { planner: "completeness", skillz: "instructionQuality", agentic: "workflowLogic" },
    advice: "End with a check that can fail: a command to run, or a condition to confirm.",
    lack: "No section or closing step is given to checking the work, so a wrong result can pass for a finished one.",
    titles:
      /\b(verif(y|ication)|(?<!(input|form|data|model|request|parameter|schema) )validat(e|ion)|(success|acceptance|exit|completion) criteria|completion gate|(build|review) and test|definition of done|done when|test plan|self check|quality (checks?|checklist|gates?|control|assurance)|(final|smoke) (check|review)|run (the )?tests)\b|(review|qa|evaluation|quick|final|completion|delivery|migration|release|testing) checklist$|^(final )?(checklist|checks?|done)$|^prove |^(testing|test|check) (steps|guidance|checklist|(the )?(results?|output))$/,
    isExpected: (file) => isIn(file, "planner", "skillz", "agentic") && setsTask(file),
    weighsMore: ({ mode }) => mode === "planner",
    relatedTitles: /^(test|check)|\bchecks?$/,
    evidenceIn: evidenceOfVerification,
    faulty: [
      plan("1. Add the endpoint.\n2. Call it from the form."),
      plan("1. Add the endpoint.\n\n## Verification"),
      plan("Verify the credentials, then add the endpoint."),
      plan("# Validate addresses\n\n## Steps\n\n1. Add the endpoint.\n2. Call it from the form."),
    ],
    sound: [
      plan("1. Add the endpoint.\n2. Run `npm test`, and confirm that the form saves."),
      {
        files: {
          "docs/plan.md": "1. Add the endpoint.\n2. Go through [the list](final-checklist.md).\n",
          "docs/final-checklist.md": "- The form saves.\n",
        },
      },
    ],
  },
  {
    id: "missing-rollback",
    title: "There is no way back",
    about:
      "A plan does not say how to undo its steps. That is of medium severity when it migrates, deploys or drops something, and otherwise of low severity.",
    severity: "low",
    categories: { planner: "completeness" },
    advice: "Say how to undo each risky step, and what would make you do so.",
    lack: "If a step goes wrong halfway, the plan does not say how to get back.",
    titles: /\b(roll ?back|back ?out|recovery|contingency|undo)\b/,
    isExpected: (file) => isIn(file, "planner"),
    weighsMore: ({ prose }) => RISKY_STEP.test(prose),
    evidenceIn: evidenceOfRollback,
    faulty: [plan("1. Migrate the orders table.\n2. Deploy the new service.")],
    sound: [plan("1. Migrate the orders table.\n2. If the row counts differ, restore last night's snapshot.")],
  },
];
