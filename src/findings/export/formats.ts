import { toGitLab } from "./gitlab";
import { toHtml } from "./html";
import { toMarkdown } from "./markdown";
import { type CallResult, type ExportedRun, runOf } from "./run";
import { toSarif } from "./sarif";

export const EXPORT_FORMATS = {
  sarif: { label: "SARIF", extension: "sarif" },
  gitlab: { label: "GitLab Code Quality", extension: "json" },
  markdown: { label: "Markdown", extension: "md" },
  html: { label: "HTML", extension: "html" },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export interface ExportOptions {
  /** The workspace folder's path in its repository. GitHub and GitLab place findings by paths from that root. */
  pathPrefix?: string;
}

const WRITERS: Record<ExportFormat, (run: ExportedRun, pathPrefix: string) => string> = {
  sarif: toSarif,
  gitlab: toGitLab,
  markdown: toMarkdown,
  html: toHtml,
};

/** An error or a prose summary is exported as a run that did not finish, so that it cannot pass for a clean one. */
export function exportResult(format: ExportFormat, result: CallResult, options: ExportOptions = {}): string {
  return WRITERS[format](runOf(result), options.pathPrefix ?? "");
}
