import type { Framework } from "../framework";

const GIT = "simple-git{,/promise}{,.**}";

export const simpleGit: Framework = {
  name: "simple-git",
  sinks: [
    { api: `${GIT}.{raw,checkout,diff,diffSummary,show,fetch,pull,push,listRemote}`, kind: "option", argument: "any" },
    { api: `${GIT}.{clone,mirror}`, kind: "url" },
    { api: `${GIT}.{clone,mirror}`, kind: "path", argument: 1, when: [{ argument: 1, has: "list", not: true }] },
  ],
  examples: [
    {
      rule: "argument-injection",
      setup: 'const git = require("simple-git")();',
      vulnerable: 'app.get("/changes", (req, res) => git.diff([req.query.target]));',
      safe: 'app.get("/changes", (req, res) => git.diff(["--", req.query.target]));',
    },
  ],
};
