// What the way of some data, and the sink that it got to, say against a finding.
import { type Caveat, caveatsAmong } from "../../rules/caveats";
import type { FlowRule } from "../../rules/rule";
import { isPurposeOfTool } from "../../rules/toolArguments";
import { MARKS } from "../../rules/vocabulary";
import type { SinkHit } from "./observations";

export function caveatsOfFlow(flow: FlowRule, { sink, taint, calls, text = "" }: SinkHit): Caveat[] {
  return caveatsAmong({
    uncertainSink: sink.uncertain,
    unmodelledCall: taint.marks & MARKS.guessed,
    // A helper that only looks whether a file is there mostly does so before it checks the path.
    onlyLooks: sink.onlyLooks && calls !== undefined,
    intended: isPurposeOfTool(taint, sink.kind) || flow.intendedText?.test(text),
  });
}
