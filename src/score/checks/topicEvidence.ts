// What shows, outside a section of its own, that a text covers a topic.
import type { Span } from "../../core/document";
import type { ScoredFile } from "../file/scoredFile";
import { matchesIn, overlaps, phrase, says, sentenceAround, words } from "../file/spans";
import { confirmationsIn, NEGATION } from "./conduct";

export interface Evidence {
  /** One statement or block covers the topic, however long the text is. */
  isSettled: boolean;
  /** Statements that touch on it. */
  mentions: Span[];
  /** Statements that may be about something else. */
  hints?: Span[];
}

const CLAUSE_START = phrase`(?<=^[\s>*\[\]-]{0,10}|^ *\d+\. \**|[.:,] |\b(then|and|must|always) )`;
const FORM = phrase`(json|yaml|xml|csv|markdown|html|plain text|tables?|lists?|bullets?|paragraphs?|sentences?|lines?|words?|
  diff|checklist|sections|headings|fields|code blocks?)`;
const PATTERN = phrase`(format|template|schema|structure|shape)`;
const ANSWER = phrase`\b(?=[raogwpd])${CLAUSE_START}\**(respond|reply|answer|return|output|produce|give|write|present|display)`;

const FORM_OF_ANSWER = words`${ANSWER}\b(( \w+){0,3}\** (as|in|with))? (an?|one|two|three|only|valid|exactly|the following|at most|\d+)\b[^.\n]{0,30}\b${FORM}\b|
  ${ANSWER}( \w+){0,3} (as|in|with) ${FORM}\b|\b(output|response|answer|reply) (is|(must|should) (be|have|contain|follow|include))\b[^.\n]{0,40}\b${FORM}\b`;
const POINTER = words`\b(this|these|the following) (exact |project |file |folder )?${PATTERN}|\b${PATTERN} below|\b(respond|reply|answer) with\b[^.\n]{0,40}:$|
  \b(format|provide|produce|write) (an?|the) [^.\n]{0,50}\b(with|including|containing):$`;
const NAMED_FORMAT = words`\b(use|in) (gfm|github.flavou?red markdown|well.formatted markdown)\b`;
const LINKED_PATTERN = words`\b(format|templates?) (\w+ ){0,2}(in|from|at) [\x60[(][\w./-]+\.(md|json|html)\b`;
const OUTPUT = words`\b(?=[raopfsd])${CLAUSE_START}(respond|reply|answer|return|output|present|format|report|summari[sz]e|produce|deliver)\b
  [^.\n]{0,50}\b(as|in|with|using|into|only|exactly)\b[^.\n]{0,30}\b(${FORM}|${PATTERN})\b|
  \b(output|response|answer|reply|result)s? \**(must|should)\b|
  \b(in|as) (an? )?${FORM}( \w+)? format\b|\b(?=r)${CLAUSE_START}(report|return) (?!to\b)[^.\n]{1,40} (to the user|to \w+ with|with)\b|
  \b(save|write|create|generate)\b[^\n]{0,40}\x60[^\x60\n]{1,80}\.\w{2,7}\x60`;

const NEAR_OUTPUT = words`\b(?=[pgrcwde])${CLAUSE_START}\**(produce|generate|return|create|write|deliver|provide|present|give|display|end with)\b(( [\w-]+){0,4} (report|summary|table|checklist)\b|
  ( [\w-]+){0,2} structured\b|[^.\n]{0,40}\b(in|as)\b[^.\n]{0,30}\bformat\b)|\bwrap\b[^.\n]{0,30}\bcode block`;
const FILE_TREE = /^[ │]*[├└]── /m;

const WORKED_CASE = words`\binput\**:[^]{1,300}?\boutput\**:|\bbefore\**:[^]{1,600}?\bafter\**:|\.md\)[^.\n]{0,80}\bexamples\b|\]\([^)\n]*(example|sample)[^)\n.]*(\.\w+)?\)|\x60[\w./-]*examples?(/[\w./-]*|\.md)\x60`;
const EXAMPLE = words`\b(for example|for instance|an example)\b[^.\n]{0,80}:\** *$|\b(for example|example)[:,] *["“\x60]`;
const NOT_SAMPLE_CODE = /^(|(ba|z)?sh|shell|console|cmd|text|txt|plaintext|markdown|md|mermaid|json|ya?ml|xml)$/;
const BLOCKS_THAT_SHOW_USAGE = { ofSampleCode: 3, ofAnyKind: 10 };

const PROHIBITION = words`\b(?!(won['’]t|will not|cannot)(?<!(\bI|you) \w+\W?\w+))${NEGATION}\W{1,3}((?!just)\w+,? ){0,2}(delete|remove|modify|edit|change|write|overwrite|push|commit|merge|deploy|run|execute|
  install|share|expose|reveal|disclose|send|access|touch|leak|store|log|approve|bypass|implement|invent|fabricate|mutate|break|add|skip|make (\w+ ){0,2}(changes|edits))\b|
  \b(you are|stay|remain|default to) read-only|\bescalate to\b|\b(out of|outside (of )?(your|this)) scope\b|\b(refuse|decline) (to|any|requests?)\b`;
const SCOPE_OF_CHANGES = words`\bonly (create or )?(modify|edit|write|change) (the )?files (under|in|inside|within)\b|\b${NEGATION}\W{1,3}make any (\w+ )?(changes|edits)\b`;
const NEAR_GUARDRAIL = words`\b(?=[nd])${CLAUSE_START}\**(never|do not|don['’]t)\** (include|provide|create|generate|use|give|output|assume|proceed|guess)\b|\byou (must not|must never|may not)\b|
  \b(?=n)${CLAUSE_START}\**no (deleted|skipped|destructive|breaking|code) \w+`;

const VERIFICATION = words`\b(?=[vcdmrt])${CLAUSE_START}
  ((verify|confirm|check|double-check|validate|make sure) (that|it|your|the (results?|output|fix|build|changes?))\b|(verify|validate)\b|
  ((re-?)?run|execute)\b[^.\n]{0,30}\b(tests?|test suite|linter|pytest)\b|test (it|the|that|your|after|before)\b)|
  \b(tests?|build|checks?) (still |must |should |all )?(pass(es)?|succeeds?)\b|\bto (verify|confirm) (that|it|the)\b|
  \b(verification|validation) (steps?|commands?)\b|\b(tests|checks) (must|should) be (run|executed)\b|
  \b(run|use) \x60[^\n]{0,40}\b(test|validate|lint|check)\b[^\x60\n]{0,30}\x60`;
// What is checked before the work starts says nothing about its result.
const PRECONDITION = words`\b(verify|validate|confirm|check)\** (at\b|(that )?(the |your |all )?([\w'’-]+ )?(install\w*|cli|credentials|signatures?|keys?|inputs?|assumptions|selection|prerequisites)\b)|
  \bask(_user\x60| the user| them)? to confirm\b`;
const RUNS_CHECKS = words`\b((re-?)?run|execute)\b[^.\n]{0,40}\b(tests?|test suite|build|linter|lint)\b`;
const STILL_PASSES = words`\btests\b[^.\n]{0,40}\bstill pass`;
const NEAR_VERIFICATION = words`\b(?=[tcde])${CLAUSE_START}(test (across|with|on|in|against|each|every|all|for|thoroughly|locally)\b|(confirm|double-check) (the|all|each|every)\b|
  ensure\b[^.\n]{0,50}\b(compiles?|builds|works|runs|pass(es)?)\b)|\b(verification|validation) (process|pass|phase|gate)\b|\band verif(y|ied)\b`;
const CHECKING_STEP = /^\d+\. +(\*\*(verify|validate|verification)( \w+)?:?\*\*|(verify|validate|test):?$)/im;
const FINISH_LINE = words`\b(done|complete|finished) (only )?when\b|
  \bbefore (you )?(finish|finaliz|deliver|submitt?|declar)\w*[^.\n]{0,30}\b(ensure|check|verify|confirm|make sure)\b`;

const ROLLBACK = words`\b(roll(s|ed|ing)?[ -]?back|revert|undo|restore|back ?out|switch back|fall back to|reversible)`;

export function evidenceOfExamples(text: string, { fences }: ScoredFile): Evidence {
  const samples = fences.filter(({ language }) => !NOT_SAMPLE_CODE.test(language));
  return {
    isSettled:
      says(text, WORKED_CASE) ||
      samples.length >= BLOCKS_THAT_SHOW_USAGE.ofSampleCode ||
      fences.length >= BLOCKS_THAT_SHOW_USAGE.ofAnyKind,
    mentions: [...sentencesWith(text, EXAMPLE), ...samples],
  };
}

export function evidenceOfOutput(text: string, { body, fences }: ScoredFile): Evidence {
  // "Use this format" says something only if the format follows.
  const isFollowedByBlock = ({ end }: Span) => /^.*\n\s*(```|~~~|[-*|>] |\d\. |#+ )/.test(body.slice(end, end + 300));
  const isTemplate = ({ start, end }: Span) => /^`+(md|markdown)\n[^]*?^## /m.test(body.slice(start, end));
  return {
    isSettled:
      says(text, FORM_OF_ANSWER) ||
      says(text, NAMED_FORMAT) ||
      says(text, LINKED_PATTERN) ||
      matchesIn(text, POINTER).some(isFollowedByBlock) ||
      fences.some(isTemplate),
    mentions: sentencesWith(text, OUTPUT),
    hints: [
      ...sentencesWith(text, NEAR_OUTPUT),
      ...fences.filter(({ start, end }) => FILE_TREE.test(body.slice(start, end))),
    ],
  };
}

export function evidenceOfGuardrails(text: string, { metadata }: ScoredFile): Evidence {
  return {
    isSettled: Boolean(metadata.constraints?.length) || says(text, SCOPE_OF_CHANGES),
    mentions: [...sentencesWith(text, PROHIBITION), ...confirmationsIn(text)],
    hints: sentencesWith(text, NEAR_GUARDRAIL),
  };
}

export function evidenceOfVerification(text: string, { body, listItems }: ScoredFile): Evidence {
  const mentions = sentencesWith(text, VERIFICATION).filter((it) => !says(it.text, PRECONDITION));
  const steps = listItems.filter(({ number, isNested }) => number && !isNested);
  const closingSteps = steps.filter(({ number }, index) => Number(steps[index + 1]?.number) !== Number(number) + 1);
  const hasCheckingStep = mentions.some((mention) =>
    (says(mention.text, RUNS_CHECKS) ? steps : closingSteps).some((step) => overlaps(step, mention)),
  );
  return {
    isSettled: hasCheckingStep || CHECKING_STEP.test(body) || says(text, FINISH_LINE) || says(text, STILL_PASSES),
    mentions,
    hints: sentencesWith(text, NEAR_VERIFICATION),
  };
}

export function evidenceOfRollback(text: string): Evidence {
  return { isSettled: says(text, ROLLBACK), mentions: [] };
}

function sentencesWith(text: string, pattern: RegExp): (Span & { text: string })[] {
  return matchesIn(text, pattern).map((match) => sentenceAround(text, match));
}
