import { callFor, type JobSubject, type ToolCall } from "../skills/jobs";
import { kindOfPath } from "../workspace/fileKinds";
import type { Intent } from "./intent";
import { labelOf } from "./request/mention";
import { isProse } from "./request/places";

type Options = Partial<Record<Intent, ToolCall>>;

export const WHOLE_PROJECT: JobSubject = { path: ".", isFolder: true };

/** The calls that make sense on a subject, by what the user would be asking for. */
export function fittingCalls(subject: JobSubject, model: string): Options {
  const code = { bugs: callFor("review", subject, model), security: callFor("scan", subject, model) };
  if ("path" in subject && subject.changes) return code;
  const score = callFor("score", subject, model);
  if (!("path" in subject) || !subject.isFolder) {
    if (kindOfPath(labelOf(subject))) return code;
    const { sourcePath, content } = score.args;
    const prose = { score, plan: { name: "score_plan", args: { model, sourcePath, content } } };
    return isProse(labelOf(subject)) ? prose : { ...code, ...prose };
  }
  return { ...code, score, ...projectCalls(subject.path) };
}

export function projectCalls(folder: string): Options {
  return {
    routes: { name: "pentest_routes", args: { folder } },
    commands: { name: "validate_scan_project", args: { folder } },
    generate: { name: "validate_generate_command", args: { folder } },
    progress: { name: "gsd_query", args: { op: "progress", folder } },
  };
}
