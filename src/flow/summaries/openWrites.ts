// A callee's writes to records, with the caller's data in place of the placeholders.
import type { Write } from "../observations/observations";
import type { Frame, Invocation } from "../run";
import { safeKinds } from "../state/facts";
import { type Taint, withSafety, withTrace } from "../state/taint";
import { placeholderOf, spliced, stepIn } from "../state/trace";
import { taintedValue } from "../state/value";
import { addWrite, isWritten } from "../stored/destinations";
import { writeRecord } from "../stored/writes";
import type { Placeholders } from "./placeholders";

export function passOnWrites(
  frame: Frame,
  call: Invocation,
  placeholders: Placeholders,
  writes: readonly Write[],
): void {
  const { facts } = frame.run.store;
  for (const write of writes) {
    const isOpen = placeholderOf(write.taint.trace) !== undefined;
    if (isOpen && !placeholders.hasData) continue;
    if (isOpen && write.field === undefined) passOnRecord(frame, call, placeholders, write);
    else {
      for (const taint of placeholders.dataFor(write.taint).filter((each) => isWritten(write.isView, each))) {
        addWrite(frame, { ...write, taint: withSafety(taint, safeKinds(taint, facts)) });
      }
    }
  }
}

/** Only the caller knows which fields the callee was given. */
function passOnRecord(frame: Frame, call: Invocation, placeholders: Placeholders, write: Write): void {
  const { taint: inner, model, checked, isView } = write;
  const view = isView ? call.at : undefined;
  const held = placeholders.recordAt(inner);
  const through = (taint: Taint): Taint =>
    withTrace(
      withSafety(taint, taint.safeFor | inner.safeFor),
      spliced(stepIn(frame.file, call.at, taint.trace), inner.trace),
    );
  if (held.objects.length > 0) writeRecord(frame, { model, checked, view, arrive: through }, held);
  else
    writeRecord(frame, { model, checked, view, arrive: (taint) => taint }, taintedValue(placeholders.dataFor(inner)));
}
