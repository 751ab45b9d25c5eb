import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { MAX_PROJECTS, scanProjects } from "../../../src/validate/scanProjects";
import { Workspace } from "../../../src/workspace/workspace";
import { folderWith, workspaceAt, workspaceWith } from "../../support/files";
import { never } from "../../support/model";

const json = JSON.stringify;
const scan = async (files, folder?) => scanProjects(await workspaceWith(files), folder, never);
const parents = ({ data }) => Object.fromEntries(data.projects.map(({ path, partOf }) => [path, partOf]));

describe("scanning for projects", () => {
  const monorepo = {
    "package.json": "{}",
    "pnpm-workspace.yaml": "packages:\n  - ./packages/*\n  - '!packages/old'\n",
    "packages/ui/package.json": json({ scripts: { test: "jest" } }),
    "packages/ui/demo/package.json": "{}",
    "packages/old/package.json": "{}",
    "packages/api/go.mod": "module api",
    "node_modules/left/package.json": "{}",
    "test/fixtures/app/package.json": "{}",
  };

  it("reads members' globs with braces, and survives odd ones", async () => {
    const workspaces = ["apps/{web,api}/", "", "!", "x".repeat(70_000)];
    const members = Object.fromEntries(["web", "api", "old"].map((name) => [`apps/${name}/package.json`, "{}"]));
    const result = await scan({ "package.json": json({ workspaces }), ...members });
    assert.deepEqual(parents(result), { ".": undefined, "apps/api": ".", "apps/old": undefined, "apps/web": "." });
  });

  it("links the members of a monorepo, and leaves out dependencies and test data", async () => {
    const result = await scan(monorepo);
    assert.deepEqual(parents(result), {
      ".": undefined,
      "packages/api": undefined,
      "packages/old": undefined,
      "packages/ui": ".",
      "packages/ui/demo": undefined,
    });
    assert.match(result.data.notes.join(), /test data: 1 manifest/);
  });

  it("finds the package manager above the folder that was asked for", async () => {
    const { data } = await scan(monorepo, "packages/ui");
    assert.equal(data.projects[0].commands[0].command, "pnpm run test");
  });

  for (const [root, text, member, memberText] of [
    ["Cargo.toml", '[workspace]\nmembers = ["a/*"]', "Cargo.toml", ""],
    ["pyproject.toml", '[tool.uv.workspace]\nmembers = ["a/*"]', "pyproject.toml", ""],
    ["pom.xml", "<project><modules><module>a/b</module></modules></project>", "pom.xml", "<project/>"],
    ["settings.gradle", "include ':x',\n  ':a:b'", "build.gradle", ""],
    ["All.sln", 'Project("{1}") = "B", "a\\b\\B.csproj", "{2}"', "B.csproj", "<Project/>"],
    ["All.slnx", '<Solution><Folder><Project Path="a/b/B.csproj"/></Folder></Solution>', "B.csproj", "<Project/>"],
  ]) {
    it(`reads the members of ${root}`, async () => {
      const result = await scan({ [root]: text, [`a/b/${member}`]: memberText, [`c/${member}`]: memberText });
      assert.deepEqual(parents(result), { ".": undefined, c: undefined, "a/b": "." });
    });
  }

  it("notes each broken manifest without quoting it, and reads the rest", async () => {
    const { data, truncated } = await scan({
      "a/package.json": '{"hidden": ',
      "b/Cargo.toml": "[hidden",
      "c/pom.xml": "<project><hidden></project>",
      "d/go.mod": "hidden",
      "e/composer.json": "[]",
      "f/package.json": json({ scripts: { test: "jest" } }),
      ".gitlab-ci.yml": "hidden: [",
    });
    assert.equal(truncated, true);
    assert.deepEqual(
      data.notes.map((note) => note.split(" ")[0]),
      ["a/package.json", "b/Cargo.toml", "c/pom.xml", "d/go.mod", "e/composer.json", ".gitlab-ci.yml"],
    );
    assert.doesNotMatch(json(data), /hidden/);
    assert.equal(data.projects.at(-1).commands[0].command, "npm run test");
  });

  it("lists the commands of CI pipelines, and not their data", async () => {
    const { data } = await scan({
      ".github/workflows/ci.yml": `
jobs:
  docker:
    defaults: { run: { working-directory: web app } }
    steps:
      - uses: actions/github-script@v7
        with: { script: "console.log(1)" }
      - run: npm test
      - { run: go vet, working-directory: . }`,
      ".gitlab-ci.yml":
        "base: &base\n  script: [make lint]\n  again: *base\ntest:\n  script:\n    - !reference [base, script]\n    - make test\n",
      ".circleci/config.yml":
        "jobs:\n  a:\n    docker: [{ command: serve }]\n    steps:\n      - run: { name: Test, command: pytest }\n",
    });
    assert.deepEqual(data.ci, [
      { path: ".circleci/config.yml", commands: ["pytest"] },
      { path: ".github/workflows/ci.yml", commands: ["cd 'web app' && npm test", "go vet"] },
      { path: ".gitlab-ci.yml", commands: ["make lint", "make test"] },
    ]);
  });

  it("masks secrets in commands", async () => {
    const secret = ["s3cr", "3tV4lue"].join("");
    const script = [
      `API_TOKEN=${secret} deploy`,
      `login --password ${secret}`,
      `curl -H "Authorization: Bearer ${secret}"`,
      `curl -u me:${secret}`,
      "login --token $TOKEN",
    ];
    const { data } = await scan({ ".travis.yml": json({ script }) });
    assert.equal(data.ci[0].commands.length, 5);
    assert.ok(!json(data).includes(secret));
    assert.equal(data.ci[0].commands[4], "login --token $TOKEN");
  });

  it("says when there are more projects than it reads", async () => {
    const files = Object.fromEntries(Array.from({ length: MAX_PROJECTS + 1 }, (_, index) => [`${index}/Gemfile`, ""]));
    const { data, truncated } = await scan(files);
    assert.deepEqual([data.projects.length, truncated], [MAX_PROJECTS, true]);
  });

  it("reads nothing outside the workspace", async () => {
    const root = folderWith({
      "package.json": json({ name: "outside" }),
      "yarn.lock": "",
      "open/a/package.json": "{}",
    });
    symlinkSync(join(root, "package.json"), join(root, "open/package.json"));
    const workspace = await workspaceAt(join(root, "open"));
    const { data } = await scanProjects(workspace, undefined, never);
    assert.deepEqual(
      data.projects.map(({ path, packageManager }) => [path, packageManager]),
      [["a", "npm"]],
    );
    assert.match(data.notes.join(), /package.json was skipped: a link out of the workspace/);
    await assert.rejects(scanProjects(workspace, "..", never), { code: "PATH_DENIED" });
    await assert.rejects(scanProjects(workspace, "a/package.json", never), { code: "INVALID_ARGS" });
  });

  it("covers every folder of a multi-root workspace", async () => {
    const root = folderWith({ "web/package.json": "{}", "api/go.mod": "module api" });
    const workspace = await Workspace.open({
      folders: ["web", "api"].map((name) => ({ absolutePath: join(root, name) })),
    });
    assert.deepEqual(Object.keys(parents(await scanProjects(workspace, undefined, never))), ["web", "api"]);
  });

  it("stops when cancelled", async () => {
    await assert.rejects(scanProjects(await workspaceWith(monorepo), undefined, AbortSignal.abort()), {
      message: "Cancelled.",
    });
  });
});
