// Whether configuration that names paths is about a route.
import picomatch from "picomatch";
import { samplePath } from "./routeFacts";

/** Undefined where that is not known. */
export type Answer = boolean | undefined;

const matchers = new Map<string, (path: string) => boolean>();
const MAX_LENGTH = 1_000;
const MAX_WILDCARDS = 8;

/** `*` and `{name}` are any one segment, and `**` and `{*name}` any number of them. */
export function matchesPath(pattern: string | undefined, path: string): Answer {
  if (pattern === undefined) return undefined;
  const glob = pattern
    .replace(/\{\*\w*\}/g, "**")
    .replace(/\{(?:[^{}]|\{[^{}]*\})*\}/g, "*")
    .replace(/^\/?/, "/")
    .replace(/(?<=.)\/$/, "");
  if (glob === "/**") return true;
  const sample = samplePath(path);
  if (sample === undefined || glob.length > MAX_LENGTH || glob.split(/\*+/).length > MAX_WILDCARDS) return undefined;
  if (matchers.size > 10_000) matchers.clear();
  const matcher = matchers.get(glob) ?? picomatch(glob, { dot: true, noext: true, nobracket: true, windows: false });
  matchers.set(glob, matcher);
  return matcher(sample);
}

/** A route for any method is only partly meant by a rule for some. */
export function matchesMethod(wanted: readonly string[], method: string): Answer {
  const mayBeMeant = method === "ANY" && wanted.some((name) => !/^(OPTIONS|HEAD|TRACE)$/.test(name));
  return wanted.length === 0 || wanted.includes(method) || (mayBeMeant ? undefined : false);
}

export function anyOf(answers: readonly Answer[]): Answer {
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

export function allOf(answers: readonly Answer[]): Answer {
  return not(anyOf(answers.map(not)));
}

export function not(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}
