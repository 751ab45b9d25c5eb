import type { Span } from "../core/document";
import type { Confidence } from "../findings/report";
import { RULE_IDS, RULES } from "../rules/catalog";
import type { Check } from "../rules/framework";
import type { Sink } from "../rules/schema";
import { MARKS, SINK_KINDS } from "../rules/vocabulary";
import { combineModels, NO_MODELS, type Models } from "./api";
import { holds, select } from "./conditions";
import { asText, deepTaints } from "./contents";
import { namesIn } from "./names";
import { SEEN, stepAt, type Frame, type Invocation } from "./run";
import { placeOf, type Sites, sitesOf } from "./sites";
import { fieldOf, isCrowd, isData, kindsOf, safeKinds, type Step, type Taint } from "./taint";
import { textOf, type Value } from "./value";

const RULES_BY_SINK = new Map(
  SINK_KINDS.map((kind) => [kind, RULE_IDS.filter((id) => RULES[id].flow?.into.includes(kind))]),
);
/** The kinds of sink at which a library's parameters are reported. */
const LIBRARY_SINKS = kindsOf(RULE_IDS.flatMap((id) => (RULES[id].flow?.from.parameter && RULES[id].flow.into) || []));

/** Data that no client is known to give gets to a sink in many ways, none of which is a flaw of its own. */
const NO_SITES: Sites = { isSinkInHelper: false };

/** Reports what the call's sinks and checks find, and says whether it is a sink at all. */
export function checkCall(frame: Frame, { sinks, checks }: Models, call: Invocation, isAssignment = false): boolean {
  const applies = (model: Sink | Check): boolean =>
    (model.assigned === true) === isAssignment && holds(frame, model.when, call);
  for (const check of checks) if (applies(check)) reportCheck(frame, check, call);
  let isSink = false;
  for (const sink of sinks) {
    if ((sink.incidental && !select(call, sink).some(mayHoldData)) || !applies(sink)) continue;
    checkSink(frame, sink, call);
    isSink ||= !sink.incidental;
  }
  return isSink;
}

function mayHoldData({ taints, objects }: Value): boolean {
  return taints.length + objects.length > 0;
}

/** Covers variables, members and the entries of an object literal. Argument 0 is the value, and 1 the key. */
export function checkAssignment(
  frame: Frame,
  at: Span,
  assignment: Omit<Invocation, "at">,
  writtenReceiver?: string,
): void {
  const { name, receiver } = assignment;
  if (name.startsWith("<")) return;
  const written = frame.file.rules.written(writtenReceiver, name).models;
  const models = receiver?.apis.length
    ? combineModels([...receiver.apis.map((api) => api.member(name).models), written])
    : written;
  if (models !== NO_MODELS) checkCall(frame, models, { ...assignment, at }, true);
}

/** A function's name says what it returns, as a variable's says what it holds. */
export function checkReturn(frame: Frame, at: Span, value: Value): void {
  if (!mayHoldData(value)) return;
  const call = { at, name: frame.definition?.name ?? "", args: [value] };
  for (const sink of frame.handler?.returns ?? []) if (holds(frame, sink.when, call)) checkSink(frame, sink, call);
  const { sinks } = frame.file.rules.written(undefined, call.name).models;
  for (const sink of sinks) if (sink.assigned && sink.kind === "secret") checkSink(frame, sink, call);
}

/** `object[key] = …` reaches a prototype when data chose the key, and had also picked the object by key. */
export function checkKeyedWrite(frame: Frame, at: Span, object: Value, key: Value): void {
  if (key.taints.length === 0 || frame.run.root.seen & SEEN.prototypeCheck) return;
  const [sink] = frame.file.rules.written(undefined, "<picked>").models.sinks;
  const isPossibleKey = ({ origin, marks }: Taint): boolean =>
    !(marks & MARKS.built) && (origin === "input" || (marks & MARKS.element) !== 0);
  if (!sink || !object.taints.some((taint) => !isData(taint) && isPossibleKey(taint))) return;
  checkSink(frame, sink, { at, name: "", args: [{ ...key, taints: key.taints.filter(isPossibleKey) }] });
}

function checkSink(frame: Frame, sink: Omit<Sink, "api">, call: Invocation): void {
  const { store, root, detections } = frame.run;
  const kind = kindsOf([sink.kind]);
  if (!sink.incidental && sink.kind !== "response" && sink.kind !== "html" && sink.kind !== "secret")
    root.seen |= SEEN.sink;
  if (kind & LIBRARY_SINKS) root.seen |= SEEN.librarySink;
  for (const value of select(call, sink)) {
    if (!mayHoldData(value)) continue;
    const text = asText(store, value);
    const flowsBefore = detections.inputFlowCount;
    for (const taint of sink.deep ? deepTaints(store, value) : text.taints) {
      // More input on the way to a reported flaw matters only if a change brought it.
      if (isCrowd(taint) && !taint.trace.touchesEdit && detections.inputFlowCount > flowsBefore) continue;
      if (!isData(taint) || safeKinds(taint, store.facts) & kind) continue;
      if (!sink.only || taint.marks & MARKS[sink.only]) reportFlow(frame, sink, call.at, taint, textOf(text));
    }
  }
}

function reportFlow(frame: Frame, sink: Omit<Sink, "api">, at: Span, taint: Taint, text: string): void {
  const last = stepAt(frame, at, taint.trace);
  if (!last.touchesTarget || !frame.run.store.isReachable || sink.from?.includes(taint.origin) === false) return;
  for (const id of RULES_BY_SINK.get(sink.kind) ?? []) {
    const { flow } = RULES[id];
    const stated = flow?.from[taint.origin];
    if (!flow || !stated || flow.text?.test(text) === false) continue;
    if (!flow.runsFile !== !sink.runsFile) continue;
    if (flow.parametersMustBeBuilt && taint.origin !== "input" && !(taint.marks & MARKS.built)) continue;
    if (flow.named && !flow.named.test(taint.label)) continue;
    if (isCrowd(taint)) return frame.run.cuts.add(frame, at, "sources", [taint]);
    const steps = stepsTo(last);
    const isUncertain = sink.uncertain || taint.marks & MARKS.guessed;
    const confidence: Confidence = stated === "high" && isUncertain ? "medium" : stated;
    const { paste, handOver, firstCall, isSinkInHelper } =
      taint.origin === "input" ? sitesOf(frame, steps, sink.kind) : NO_SITES;
    const place = (flow.isReportedAtSource ? steps[0] : isSinkInHelper ? paste : undefined) ?? last;
    const { entry } = frame.run.root;
    frame.run.detections.add({
      ...placeOf(place),
      rule: id,
      confidence,
      trace: steps.map(placeOf),
      site: paste ?? handOver,
      handOver: handOver ?? firstCall,
      field: taint.origin === "input" ? fieldOf(taint) : undefined,
      entries: entry ? [entry] : [],
      origin: taint.origin,
      isMinor: sink.minor,
    });
  }
}

function reportCheck(frame: Frame, check: Check, call: Invocation): void {
  const { run, file } = frame;
  if (!file.isTarget || !run.store.isReachable) return;
  const { start, end } = call.at;
  const secret = check.secret && select(call, check.secret).find(({ constant }) => constant)?.text;
  run.detections.add({
    path: file.path,
    start,
    end,
    rule: check.rule,
    confidence: check.dependsOnUse && !isUsedForSecurity(frame, call) ? "low" : check.uncertain ? "medium" : "high",
    secret,
  });
}

const SECURITY_WORDS = /passw|pwd|token|secret|sign|auth|login|session|credential|salt|nonce|otp|reset/i;
const BOOKKEEPING_WORDS = /cache|etag|checksum|fingerprint|gravatar|avatar|dedup|shard/i;

function isUsedForSecurity({ run: { root }, definition }: Frame, { site }: Invocation): boolean {
  const parameters = definition?.parameters.map(({ name }) => name) ?? [];
  const names = [definition?.name, ...(site ? namesIn(site) : [])].join(" ");
  if (BOOKKEEPING_WORDS.test(names)) return false;
  return root.servesClient || SECURITY_WORDS.test([names, ...parameters, ...(definition?.locals ?? [])].join(" "));
}

function stepsTo(last: Step): Step[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = last; step; step = step.previous) steps.push(step);
  return steps.reverse();
}
