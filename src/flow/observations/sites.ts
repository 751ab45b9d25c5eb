// A flaw is known by the place where input is put into the dangerous text, and not by the helpers around that place.
import type { Span } from "../../core/document";
import { HOLE, INPUT, type SinkKind } from "../../rules/vocabulary";
import type { Place } from "../../rules/detection";
import type { CallChain } from "./observations";
import type { Frame } from "../run";
import { isLiveInput, isRecordData, type Taint, withTrace } from "../state/taint";
import { type Step, stepIn } from "../state/trace";
import { mapTaints, type Value } from "../state/value";

export interface Sites {
  /** Where the data was put into other text, unless the sink's own expression does that. */
  paste?: Place;
  /** The first call that handed the data on toward the function with the sink. */
  handOver?: Place;
  /** The text was finished before a call took it to the sink, so the sink is a helper that did no wrong. */
  isSinkInHelper: boolean;
}

/** More than a prefix, a suffix or a wildcard around the data. */
const HAS_SYNTAX = new RegExp(String.raw`['"<=/(]|\w\s|\s\w|[${INPUT}${HOLE}]\s+-`);
const LANGUAGE_OF_SINK: Partial<Record<SinkKind, RegExp>> = {
  sql: /['=]|\b(?:select|insert|update|delete|from|where|order|group|limit|like|in|values)\b/i,
  html: /[<>]|=["']/,
};

/** Notes, in the trace of the value's input, that this expression put it into other text. */
export function pasted(frame: Frame, at: Span, value: Value): Value {
  const { text } = value;
  if (!value.taints.some(mayInject) || text === undefined || !HAS_SYNTAX.test(text)) return value;
  return mapTaints(value, (taint) => {
    if (!mayInject(taint)) return taint;
    const { trace } = taint;
    const isPartOfThis = trace.pastedInto !== undefined && isInside(trace, frame.file.path, at);
    return withTrace(taint, stepIn(frame.file, at, isPartOfThis ? trace.previous : trace, text));
  });
}

/** `steps` lead from the source to the sink. */
export function sitesOf(steps: readonly Step[], calls: CallChain | undefined, kind: SinkKind): Sites {
  const sink = steps.at(-1);
  const pastes = steps.filter(({ pastedInto }) => pastedInto !== undefined);
  const language = LANGUAGE_OF_SINK[kind];
  const paste = language ? (pastes.find((step) => language.test(step.pastedInto ?? "")) ?? pastes.at(-1)) : pastes[0];
  const running: Place[] = [];
  for (let call = calls; call; call = call.next) running.push(call);
  const isRunningCall = ({ path, start, end }: Step): boolean =>
    running.some((call) => call.path === path && call.start === start && call.end === end);
  return {
    paste: paste && sink && !isInside(paste, sink.path, sink) ? placeOf(paste) : undefined,
    handOver: steps.filter(isRunningCall).map(placeOf)[0],
    isSinkInHelper: paste !== undefined && steps.slice(steps.indexOf(paste)).some(isRunningCall),
  };
}

export function placeOf({ path, start, end }: Place): Place {
  return { path, start, end };
}

function mayInject(taint: Taint): boolean {
  return isLiveInput(taint) || isRecordData(taint);
}

function isInside(step: Step, path: string, { start, end }: Span): boolean {
  return step.path === path && start <= step.start && step.end <= end;
}
