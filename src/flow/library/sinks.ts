import type { Span } from "../../core/document";
import { caveatsAmong } from "../../rules/caveats";
import type { Check } from "../../rules/framework";
import type { Sink } from "../../rules/schema";
import { MARKS } from "../../rules/vocabulary";
import { combineModels, NO_MODELS, type Models } from "../state/api";
import { holds, select, mayHoldForCaller, type OpenCondition, openConditions } from "./conditions";
import { asText, deepTaints, hasShape } from "../state/contents";
import { isSafeAt } from "../state/context";
import { wordsReadAsOptions } from "./commandLine";
import { noteResponse, withdrawHtml } from "./responseTypes";
import { addHit, mayBeReported, runningCalls, mindsText } from "../observations/flows";
import { namesIn } from "../evaluator/names";
import { SEEN, type Frame, type Invocation } from "../run";
import { isData, kindOf, type Taint, withTrace, withSafety, EVERY_KIND } from "../state/taint";
import { placeholderOf, stepIn } from "../state/trace";
import { textOf, type Value, withTaints } from "../state/value";
import { wantConstants } from "../summaries/doubts";

/** Reports what the call's sinks and checks find, and says whether it is a sink at all. */
export function checkCall(frame: Frame, { sinks, checks }: Models, call: Invocation, isAssignment = false): boolean {
  for (const check of checks) {
    if ((check.assigned === true) !== isAssignment) continue;
    const isFlaw = holds(frame, check.when, frame.run.isSummary ? withoutPlaceholders(call) : call);
    if (isFlaw) reportCheck(frame, check, call);
    if (isFlaw || mayHoldForCaller(frame, check.when, call)) wantConstants(frame.run, check.when, call);
  }
  let isSink = false;
  for (const sink of sinks) {
    if ((sink.assigned === true) !== isAssignment) continue;
    if (sink.incidental && !select(call, sink).some(mayHoldData)) continue;
    if (!holds(frame, sink.when, call)) {
      const open = openConditions(frame, sink.when, call);
      if (open) followInto(frame, sink, call, open);
      continue;
    }
    checkSink(frame, sink, call);
    if (sink.buildsResponse) noteResponse(frame, call.at);
    isSink ||= !sink.incidental;
  }
  return isSink;
}

/** A check is about what the code does with any value, and most callers give it no input. */
function withoutPlaceholders(call: Invocation): Invocation {
  const plain = (value: Value): Value =>
    withTaints(
      value,
      value.taints.filter(({ trace }) => placeholderOf(trace) === undefined),
    );
  return { ...call, args: call.args.map(plain) };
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
  if (models === NO_MODELS) return;
  const call = { ...assignment, at };
  checkCall(frame, models, call, true);
  if (models.guards.some(({ assigned, when }) => assigned && holds(frame, when, call))) withdrawHtml(frame);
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
  if (key.taints.length === 0 || frame.run.seen & SEEN.prototypeCheck) return;
  const [sink] = frame.file.rules.written(undefined, "<picked>").models.sinks;
  const isPossibleKey = ({ origin, marks }: Taint): boolean =>
    !(marks & MARKS.built) && (origin === "input" || (marks & MARKS.element) !== 0);
  if (!sink || !object.taints.some((taint) => !isData(taint) && isPossibleKey(taint))) return;
  checkSink(frame, sink, { at, name: "", args: [withTaints(key, key.taints.filter(isPossibleKey))] });
}

function checkSink(frame: Frame, sink: Omit<Sink, "api">, call: Invocation): void {
  if (!sink.incidental && sink.kind !== "response" && sink.kind !== "html" && sink.kind !== "secret")
    frame.run.seen |= SEEN.sink;
  followInto(frame, sink, call);
}

/** With `open`, it is a sink only for some callers. */
function followInto(
  { run, file }: Frame,
  sink: Omit<Sink, "api">,
  call: Invocation,
  open?: readonly OpenCondition[],
): void {
  const { store } = run;
  const operands = store.isReachable ? select(call, sink) : [];
  for (const value of sink.kind === "option" ? wordsReadAsOptions(store, operands) : operands) {
    if (!mayHoldData(value)) continue;
    const text = asText(store, value);
    for (const taint of sink.deep ? deepTaints(store, value) : text.taints) {
      if (!isData(taint) || isSafeAt(sink.kind, taint, store.facts)) continue;
      const known = mindsText(sink) ? textOf(text) : undefined;
      if (!mayBeReported({ sink, taint, text: known })) continue;
      if (open) {
        run.doubts.doubtData({ taint: withSafety(taint, EVERY_KIND & ~kindOf(sink.kind)), open });
        continue;
      }
      const arrived = withTrace(taint, stepIn(file, call.at, taint.trace));
      addHit(run, { sink, taint: arrived, calls: runningCalls(run), entry: undefined, text: known, isUnlisted: false });
    }
  }
}

function reportCheck(frame: Frame, check: Check, call: Invocation): void {
  const { run, file } = frame;
  if (!run.store.isReachable) return;
  const { rule, dependsOnUse, uncertain } = check;
  const { start, end } = call.at;
  const secret = check.secret && select(call, check.secret).find(({ constant }) => constant)?.text;
  const stated = caveatsAmong({ uncertainPattern: uncertain });
  const use = !dependsOnUse ? "security" : isOnConstant(check, call) ? "bookkeeping" : useByNames(frame, call);
  const guardsPasswords = rule === "weak-password-storage" && KEEPS_PASSWORDS.test(frame.definition?.name ?? "");
  // A helper that hashes whatever it is given says nothing of the use.
  const isInHandler = !run.isSummary && run.calls.length <= 1;
  run.observations.add({
    kind: "flaw",
    key: `${rule} ${file.path} ${start} ${secret}`,
    detection: {
      path: file.path,
      start,
      end,
      rule,
      caveats: use === "security" ? stated : [...stated, "noSecurityUse"],
      secret,
      guardsPasswords,
    },
    hit: undefined,
    firstCall: undefined,
    isRooted: false,
    entry: undefined,
    caveatsForClients: use === "unknown" && isInHandler ? stated : undefined,
  });
}

/** A class stands for its name. A constant that names the algorithm is not what is hashed. */
function isOnConstant({ when = [] }: Check, { args: [data] }: Invocation): boolean {
  const isFixed = data?.constant !== undefined || hasShape(data, "class", "object");
  return isFixed && !when.some(({ matches }) => matches);
}

const SECURITY_WORDS = /passw|pwd|token|secret|sign|auth|login|session|credential|salt|nonce|otp|reset/i;
const KEEPS_PASSWORDS = /hash|digest|crypt|encod|passw|regist|sign_?up|create|save|authenticat/i;
const BOOKKEEPING_WORDS = /cache|etag|checksum|fingerprint|gravatar|avatar|dedup|shard/i;

function useByNames({ definition }: Frame, { site }: Invocation): "security" | "bookkeeping" | "unknown" {
  const parameters = definition?.parameters.map(({ name }) => name) ?? [];
  const names = [definition?.name, ...(site ? namesIn(site) : [])].join(" ");
  if (BOOKKEEPING_WORDS.test(names)) return "bookkeeping";
  return SECURITY_WORDS.test([names, ...parameters, ...(definition?.locals ?? [])].join(" ")) ? "security" : "unknown";
}
