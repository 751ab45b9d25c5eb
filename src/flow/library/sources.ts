// Where followed data comes from.
import type { Span } from "../../core/document";
import type { Source } from "../../rules/schema";
import { MARKS } from "../../rules/vocabulary";
import { distinct, NO_MODELS, type Api } from "../state/api";
import { SEEN, type Frame } from "../run";
import { kindsOf } from "../state/taint";
import { stepIn } from "../state/trace";
import { join, madeSafe, renamed, taintedValue, type Value } from "../state/value";

/** Reads library names. `carried` is the data that the value holds in any case. */
export function readApis(frame: Frame, at: Span, apis: readonly Api[], carried: Value): Value {
  if (apis.length === 0) return carried;
  let value = carried;
  for (const api of apis) {
    const { models } = api;
    if (models === NO_MODELS) continue;
    const source = [...models.sources, ...api.value.models.sources].find(
      ({ when, into }) => !when && into === undefined,
    );
    if (source) value = join(sourceValue(frame, at, source, `${api.path}/`), value);
    for (const sanitizer of models.sanitizers) if (!sanitizer.when) value = madeSafe(value, kindsOf(sanitizer.for));
  }
  return renamed(value, distinct(apis.map((api) => api.value)));
}

export function sourceValue(
  frame: Frame,
  at: Span,
  { origin = "input", structured, whole }: Source,
  label: string,
): Value {
  if (origin === "input") frame.run.seen |= SEEN.input;
  const marks = (structured ? MARKS.structured : 0) | (whole ? MARKS.whole : 0);
  return taintedValue([{ origin, label, safeFor: 0, marks, trace: stepIn(frame.file, at) }]);
}
