// A model chooses a tool's arguments, and whoever writes what the model reads can steer it.
import type { Source } from "./schema";
import { MARKS, type SinkKind } from "./vocabulary";

export const TOOL_ARGUMENT = "ToolArgument";
/** A request that holds them. */
export const TOOL_CALL = "ToolCall";

export const TOOL_ARGUMENTS: Source = { api: TOOL_ARGUMENT };

const OFFERED_ON_PURPOSE = new Set<SinkKind>(["sql", "nosql", "command", "code", "regex"]);

/** A tool that runs the whole of an argument as a query, a command or a search exists to do so, as does one that calls an address. */
export function isPurposeOfTool({ label, marks }: { label: string; marks: number }, kind: SinkKind): boolean {
  const isToolArgument = label.startsWith(TOOL_ARGUMENT) || label.startsWith(TOOL_CALL);
  return isToolArgument && (kind === "url" || (!(marks & MARKS.built) && OFFERED_ON_PURPOSE.has(kind)));
}
