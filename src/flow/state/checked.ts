// Tests that prove nothing, and may yet be all that the data needs. They leave it `checked`, and a finding then does not count.
import { mayVouch } from "../../rules/tellingNames";
import { MARKS } from "../../rules/vocabulary";
import type { Fact } from "./facts";
import { CHECKED, kindsOf, type Taint } from "./taint";

/** The data, and the first of the calls with no model that made an answer of it. */
const ANSWER_ABOUT_DATA = /^(.*?\/)([^/@]+)@\d+\/(?:[^/@]+@\d+\/)*$/;
const TARGETS = kindsOf(["path", "url", "redirect"]);

/** What is learned of the data that a library's function was asked about, when the code goes by its answer. */
export function checkedByAnswer(answers: readonly Taint[], truth: boolean): Fact[] {
  return answers.flatMap(({ label, marks }) => {
    const [, asked, name = ""] = (marks & MARKS.guessed && ANSWER_ABOUT_DATA.exec(label)) || [];
    return asked && mayVouch(name, truth) ? { label: asked, kinds: CHECKED } : [];
  });
}

/** What is left of a guard's facts on the paths that pass it by, as when a setting turns it off. */
export function checkedOnOtherPaths(facts: readonly Fact[]): Fact[] {
  return facts.flatMap(({ label, kinds, lasts }) =>
    !lasts && kinds & (TARGETS | CHECKED) ? { label, kinds: CHECKED, lasts: true } : [],
  );
}
