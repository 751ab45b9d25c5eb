import { posix } from "node:path";
import picomatch from "picomatch";
import type { DetectedProject } from "./schema";

export interface FoundProject {
  project: DetectedProject;
  members: string[];
}

/** Gives each project the path of the nearest project of its ecosystem that lists it as a member. */
export function linkMembers(found: FoundProject[]): DetectedProject[] {
  const parents = found
    .filter(({ members }) => members.length > 0)
    .map(({ project, members }) => ({ project, lists: folderMatcher(members) }))
    .sort((a, b) => b.project.path.length - a.project.path.length);

  return found.map(({ project }) => {
    const parent = parents.find(({ project: { ecosystem, path }, lists }) => {
      const relative = posix.relative(`/${path}`, `/${project.path}`);
      return ecosystem === project.ecosystem && relative !== "" && relative.split("/")[0] !== ".." && lists(relative);
    });
    return parent ? { ...project, partOf: parent.project.path } : project;
  });
}

// picomatch throws on a very long pattern, and a manifest may hold anything.
const MAX_GLOB_LENGTH = 1000;

function folderMatcher(globs: string[]): (path: string) => boolean {
  const usable = globs.filter(({ length }) => length <= MAX_GLOB_LENGTH);
  const normalized = (glob: string) => posix.join(".", glob).replace(/\/$/, "");
  const included = usable.filter((glob) => !glob.startsWith("!")).map(normalized);
  const excluded = usable.filter((glob) => glob.startsWith("!")).map((glob) => normalized(glob.slice(1)));
  return picomatch(included, { ignore: excluded, dot: true, nocase: true });
}
