import { escapeMarkdown } from "../../core/markdown";

export const MAX_ROWS = 40;

/** Nothing, when there are no rows. */
export function table(header: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const shown = rows.slice(0, MAX_ROWS).map((cells) => cells.map(escapeMarkdown));
  const lines = [header, header.map(() => "---"), ...shown].map((cells) => `| ${cells.join(" | ")} |`);
  return lines.join("\n") + (rows.length > MAX_ROWS ? `\n\nAnd ${rows.length - MAX_ROWS} more.` : "");
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${escapeMarkdown(line)}`).join("\n");
}
