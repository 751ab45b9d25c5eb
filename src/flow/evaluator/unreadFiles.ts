// A file that could not be analysed looks like a library. Input that goes into it is cut short.
import { NO_MODELS, type Api } from "../state/api";
import { cutShort } from "../observations/cuts";
import { inputAmong } from "./operands";
import type { Frame, Invocation } from "../run";

export interface UnreadFile {
  path: string;
  /** The names that it may define for others to use with no import. `any`, where its text is not known. */
  names: ReadonlySet<string> | "any";
}

/** `apis` name what is called, which is none of the functions that were analysed. */
export function checkCallIntoUnread(frame: Frame, apis: readonly Api[], call: Invocation): void {
  const { unreadImports, unreadNeighbours } = frame.file;
  if (unreadImports.size + unreadNeighbours.length === 0) return;
  const imported = [...unreadImports].filter(([specifier]) => apis.some(({ path }) => isWithin(path, specifier)));
  const isKnown = apis.some(({ models }) => models !== NO_MODELS);
  const named = isKnown ? [] : unreadNeighbours.filter(({ names }) => names === "any" || names.has(call.name));
  const paths = [...imported.map(([, path]) => path), ...named.map(({ path }) => path)];
  const input = paths.length > 0 ? inputAmong(frame.run.store, call) : undefined;
  if (input) cutShort(frame, call.at, "unread", input, paths);
}

function isWithin(name: string, specifier: string): boolean {
  return name === specifier || name.startsWith(specifier.endsWith(".") ? specifier : `${specifier}.`);
}
