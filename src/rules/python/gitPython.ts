import type { Framework } from "../framework";

const REPO = "git.{,repo.,repo.base.}Repo";
/** Any method of it runs the git command of that name. */
const GIT = `{${REPO}.**.git,git.{,cmd.}Git}`;

export const gitPython: Framework = {
  name: "GitPython",
  sinks: [
    { api: `${GIT}.* except **.{update_environment,custom_environment}`, kind: "option", argument: "any" },
    { api: `${REPO}.**.{iter_commits,blame}`, kind: "option", argument: [0, "rev"] },
    { api: `${REPO}{,.init}`, kind: "path", argument: [0, "path"] },
    { api: `${REPO}.clone_from`, kind: "path", argument: [1, "to_path"] },
    { api: `${REPO}.clone_from`, kind: "url", argument: [0, "url"] },
    // Unlike `git add`, this reads files outside the working tree.
    { api: `${REPO}.**.index.add`, kind: "path", argument: [0, "items"] },
  ],
  examples: [
    {
      rule: "argument-injection",
      setup: "import git",
      vulnerable: 'def changes(request):\n    return git.Repo("pages").git.diff(request.GET["target"])',
      safe: 'def changes(request):\n    return git.Repo("pages").git.diff("--", request.GET["target"])',
    },
  ],
};
