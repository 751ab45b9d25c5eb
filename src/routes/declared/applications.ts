import type { Place } from "../../rules/detection";
import { APPLICATION_STARTS } from "../../rules/routing/applications";
import type { Inspector } from "../inspector";
import { importing } from "./callers";

const knownFolders = new WeakMap<Inspector, string[]>();

/** Whether what one file configures can bear on the other. A library's files belong to every application. */
export function areTogether(inspector: Inspector, one: string, other: string): boolean {
  const folders = knownFolders.get(inspector) ?? applicationFolders(inspector);
  knownFolders.set(inspector, folders);
  const [first, second] = [one, other].map((path) => folders.find((folder) => path.startsWith(folder)));
  return first === undefined || second === undefined || first === second;
}

/** Innermost first. */
function applicationFolders({ files }: Inspector): string[] {
  const folders = files.flatMap((file) => {
    const start = APPLICATION_STARTS[file.language];
    const folder = start?.file.exec(file.path)?.[1];
    return folder !== undefined && (!start?.imports || importing(start.imports)(file)) ? folder : [];
  });
  return folders.sort((a, b) => b.length - a.length);
}

/** Those that bear on a route in the file. */
export function bearingOn<Item extends { place: Place }>(
  inspector: Inspector,
  path: string,
  items: readonly Item[],
): Item[] {
  return items.filter(({ place }) => areTogether(inspector, place.path, path));
}
