import { escapeMarkdown } from "../../core/markdown";
import { count, fence } from "../../core/text";
import { categoryLabel } from "../../findings/labels";
import type { Report } from "../../findings/report";
import type { Gsd } from "../../gsd/schema";
import type { Payload } from "../../skills/envelope";
import type { Projects } from "../../validate/schema";
import { bullets, table } from "./blocks";

/** The paragraphs that show a payload which is no report. */
export function otherPayload(data: Exclude<Payload, Report>): string[] {
  switch (data.kind) {
    case "scores": {
      const rows = data.reports.map(({ path, report }) => [path, report.overallGrade ?? "not graded", report.summary]);
      return [
        `### Scores of ${escapeMarkdown(data.scope)}`,
        table(["File", "Grade", "Findings"], rows),
        bullets(data.notes),
      ];
    }
    case "preview": {
      const rows = data.files.map((path) => [path]);
      const total = `A scan would read ${count(rows.length, "file")} and leave out ${data.skipped.length}.`;
      return [total, table(["File"], rows)];
    }
    case "projects":
      return projects(data);
    case "validateCommand":
      return ["### validate.md", fence(data.markdown)];
    case "gsd":
      return [...planning(data), bullets(data.notes)];
    default:
      return [fence(JSON.stringify(data, null, 2))];
  }
}

function projects({ projects, ci, notes }: Projects): string[] {
  return [
    ...projects.flatMap(({ name, path, languages, packageManager, commands }) => [
      heading(`${name ?? path}: ${[...languages, packageManager].join(", ")}`),
      table(
        ["Check", "Command"],
        commands.map(({ kind, command }) => [kind, command]),
      ),
    ]),
    ...ci.flatMap(({ path, commands }) => [heading(path), fence(commands.join("\n"))]),
    bullets(notes),
  ];
}

function planning({ op, result }: Gsd): string[] {
  switch (op) {
    case "state": {
      const { milestone, phase, plan, status, progress, decisions, todos, blockers } = result;
      const position = { Milestone: milestone, Phase: phase, Plan: plan, Status: status, Progress: progress };
      return [heading("Project state"), facts({ ...position, Decision: decisions, "To do": todos, Blocker: blockers })];
    }
    case "roadmap": {
      const rows = result.phases.map(({ number, name, goal = "", mark }) => [`${number} ${name}`, goal, mark]);
      return [heading(result.title ?? "Roadmap"), table(["Phase", "Goal", "Status"], rows)];
    }
    case "progress": {
      const rows = result.phases.map(({ number, name, status, completedPlans, totalPlans }) => [
        `${number} ${name}`,
        categoryLabel(status),
        `${completedPlans} of ${totalPlans}`,
      ]);
      const title = `${result.completedPhases} of ${count(result.totalPhases, "phase")} complete`;
      return [heading(title), table(["Phase", "Status", "Plans done"], rows)];
    }
    case "phase": {
      const { number, name, goal, status, successCriteria, plans } = result;
      const rows = plans.map(({ path, objective, isComplete }) => [objective ?? path, isComplete ? "done" : "open"]);
      return [
        heading(`Phase ${number}: ${name}`),
        facts({ Goal: goal, Status: categoryLabel(status), Success: successCriteria }),
        table(["Plan", "Status"], rows),
      ];
    }
  }
}

function heading(text: string): string {
  return `### ${escapeMarkdown(text)}`;
}

function facts(byLabel: Record<string, string | string[] | undefined>): string {
  return bullets(
    Object.entries(byLabel).flatMap(([label, value = []]) => [value].flat().map((text) => `${label}: ${text}`)),
  );
}
