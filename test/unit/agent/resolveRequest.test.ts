import assert from "node:assert/strict";
import { join } from "node:path";
import { resolveRequest } from "../../../src/agent/request/resolveRequest";
import { Workspace } from "../../../src/workspace/workspace";
import { folderWith, workspaceAt } from "../../support/files";
import { never } from "../../support/model";
import { repositoryAt } from "../workspace/gitRepository";

const PATHS = `README.md package.json prompts/triage.prompt.md skills/deploy/SKILL.md scripts/deploy.sh shot.png
  src/server.js src/tickets.js src/upload.js src/errors.js src/changes.js src/taxRates.js src/api/orders.js
  src/check/index.js src/a/index.js src/b/index.js src/c/index.js src/a/util.js src/b/util.js
  test/upload.test.js tools/report.py app/(shop)/page.tsx`.split(/\s+/);
const files = Object.fromEntries([...PATHS, "my notes/é [1].py"].map((path) => [path, ""]));
const DOZEN = "and tell me whether a small model would follow every one of its steps";

const file = (path, lines?) => ({ by: "attached", subject: { path, isFolder: false, lines } });
const OPEN = { editor: file("src/tickets.js") };
const SELECTED = { editor: file("src/tickets.js", { first: 3, last: 3 }) };
const ATTACHED = { ...SELECTED, attached: [file("src/server.js")] };

function resolve(message, workspace, state) {
  const [, command, text] = /^(?:\/(\w+) ?)?([^]*)/.exec(message);
  return resolveRequest({ text, command, ...state }, workspace, never);
}

function labelOf({ subject: { path, text, lines, changes }, by }) {
  if (by === "missing") return `missing ${path}`;
  return (path ?? `text ${text}`) + (lines ? `:${lines.first}-${lines.last}` : "") + (changes ? ` @${changes}` : "");
}

/** Each case is a message, and either its subjects or a pattern for its error. */
function table(title, state, cases, open = () => workspaceAt(folderWith(files))) {
  describe(title, () => {
    for (const [message, expected] of Object.entries(cases)) {
      it(JSON.stringify(message), async () => {
        const outcome = await resolve(message, await open(), state).then(
          ({ subjects }) => subjects.map(labelOf).join(", "),
          (error) => `${error.code}: ${error.withHint ?? error.stack}`,
        );
        if (expected instanceof RegExp) assert.match(outcome, expected);
        else assert.equal(outcome, expected);
      });
    }
  });
}

const all = (expected, ...messages) => Object.fromEntries(messages.map((message) => [message, expected]));

describe("what a chat request is about", () => {
  table("a name beats an attachment, the selection and the open file", ATTACHED, {
    ...all(
      "src/upload.js",
      "/scan src/upload.js",
      "/scan #file:upload.js",
      "/scan #upload.js",
      "/scan upload",
      "/scan src/upload",
      "/scan ./src/upload.js.",
      "/scan src\\upload.js",
      "/scan src/upload.js:12",
      "/scan look at `UPLOAD.js`, please",
      "/scan the upload handler",
      "/scan upload handler",
      "/scan the upload handler in src",
      "/review src/upload.js and report any bugs",
      "/review src/upload.js and report",
      "/review src/upload.js fairness",
      "/review src/upload.js, which is called by the server code",
      "/review src/upload.js, is this file right?",
      "/explain upload.js",
      "is the upload handler safe?",
      "is the upload safe?",
    ),
    ...all(
      "src",
      "/scan src",
      "/scan src/",
      "/scan #folder:src",
      "/scan the src folder",
      "/scan src for SQL injection",
      "/scan src sql injection",
      "/scan for XSS in src",
      "/scan everything in src",
      "/scan only src",
      "/scan all of src",
      "/scan all files in src",
      "please scan src",
      "is src safe?",
    ),
    ...all("tools/report.py", "/scan tools/report.py", "/review the report script"),
    ...all("skills/deploy/SKILL.md", "/score the deploy skill", "/score deploy skill", "how good is my deploy skill?"),
    ...all(
      ".",
      "/scan the whole project",
      "/scan .",
      "/scan everything",
      "/scan all",
      "/scan all files",
      "/scan all the files",
      "/scan project",
      "/scan my Express project",
      "/scan #codebase",
      "/scan this repo for secrets",
      "/scan the entire app",
      "Are there credentials anywhere in this repo?",
    ),
    ...all(
      "src, tools",
      "/scan src tools",
      "/scan src and tools",
      "/scan src, tools",
      "/scan src and the tools folder",
    ),
    "/scan src/tickets.js": "src/tickets.js",
    "/scan src/upload.js:4-9": "src/upload.js:4-9",
    ...all("src/api", "/scan api", "/scan api for XSS", "/scan for XSS in api", "is the API safe?"),
    "/scan the check module": "src/check",
    "/scan util.js": "src/a/util.js, src/b/util.js",
    "/review changes.js": "src/changes.js",
    "/review the changes file": "src/changes.js",
    "/review the upload handler in src/server.js": "src/server.js",
    "/review app/(shop)/page.tsx": "app/(shop)/page.tsx",
    '/review "my notes/é [1].py"': "my notes/é [1].py",
    "/review my notes/é [1].py": "my notes/é [1].py",
    "/review\n```python\nx = 1\n```": "text x = 1",
    "/score my skills": "skills",
    "is the upload handler safe, and how good is my deploy skill?": "src/upload.js, skills/deploy/SKILL.md",
  });

  table("an attachment beats the selection", ATTACHED, {
    ...all("src/server.js", "/scan", "/scan this file", "/review and report any bugs", "/explain", "is this safe?"),
    "/scan the selection": "src/tickets.js:3-3",
    "/scan the open file": "src/tickets.js",
  });

  table("the selection beats the open file", SELECTED, {
    ...all("src/tickets.js:3-3", "/scan", "/scan this", "/scan #selection", "/review the selected code", "/explain"),
    ...all("src/tickets.js", "/scan this file", "/scan the whole file", "/review everything in this file"),
    "/scan this folder": "src",
    "is this file safe, and how good is my deploy skill?": "skills/deploy/SKILL.md, src/tickets.js",
    "/scan this file and src/upload.js": "src/upload.js, src/tickets.js",
  });

  table(
    "a reference that the editor resolved is a name",
    {
      ...ATTACHED,
      attached: [...ATTACHED.attached, { ...file("src/b/index.js"), words: "#file:index.js" }],
    },
    {
      "/scan #file:index.js": "src/b/index.js",
      "/scan #file:index.js and tools": "src/b/index.js, tools",
      "/scan changes #file:index.js": "src/b/index.js @uncommitted",
    },
  );

  table("ordinary words name nothing", OPEN, {
    ...all(
      "src/tickets.js",
      "/review and report any bugs",
      "/review report any bugs",
      "/review report code smells",
      "/review and keep the report short",
      "/review give me the report",
      "/review and put it in the report",
      "/review check for errors",
      "/review for errors",
      "/review errors",
      "/review and check the orders",
      "/review against README.md",
      "/review 请检查这个文件",
      "is this in the upload?",
      "/review the error handling",
      "/review the error handling code",
      "/review against best practices",
      "/review against the style guide",
      "/review against best-practices",
      "/scan against XSS",
      "/scan against injection",
      "/review since it crashes",
      "/review thoroughly",
      "/review please",
      "/review performance",
      "/review naming and style",
      "/review in order",
      "/review main loop of the worker",
      "/review wait...what is wrong",
      "/review for consistency with the project",
      "/review the input/output handling, e.g. res.json and process.env",
      "/review as a Node.js expert, with next.js in mind",
      "/review does this work with the upload handler?",
      "/review does this read config.yml?",
      "/scan is the uploaded file safe?",
      "/scan can GET /api/orders read ../../etc/passwd?",
      "/scan see https://example.com/upload.js",
      "/score the prompt",
      "/score my system prompt",
      "/explain recursion",
      "why is the selected option lost?",
      "is Node.js good for client/server work?",
      "Create a validate.md",
      "What are the changes in Python 3.12?",
      "how do I protect against XSS?",
      "Since yesterday the build fails",
      "is the staged rollout sound?",
    ),
    "I rewrote the upload helper, can you check it?": "src/upload.js",
    "the tax rates calculation is off": "src/taxRates.js",
  });

  table("a name that does not exist is an error", ATTACHED, {
    "/scan src/apii": /INVALID_ARGS: src\/apii does not exist.*Did you mean src\/api\?/,
    "/scan srcc": /srcc does not exist.*Did you mean src\?/,
    "/scan src toosl": /toosl does not exist.*Did you mean tools\?/,
    "/scan src/uplaod.js": /Did you mean src\/upload\.js\?/,
    "/scan lib/upload.js": /lib\/upload\.js does not exist.*Did you mean src\/upload\.js\?/,
    "/scan upload.ts": /Did you mean src\/upload\.js\?/,
    "/scan #file:auth.js": /auth\.js does not exist.*attach the file/,
    ...all(/billing does not exist/, "/scan billing", "/scan billing for XSS", "/scan src and billing"),
    "/scan lib/billing": /lib\/billing does not exist/,
    "/scan App.js": /App\.js does not exist/,
    "/scan Main.kt and src": /Main\.kt does not exist/,
    "/scan look at auth.js": /auth\.js does not exist/,
    "/scan the billing folder": /has no billing folder/,
    "/score the release skill": /has no release skill/,
    "/review changes srcc": /srcc does not exist/,
    "/review lost.png": /lost\.png does not exist/,
    ...all(/^PATH_DENIED/, "/scan ../other.js", "/scan /etc/hosts", "/scan .."),
    "/scan index.js": /fits several paths: src\/a\/index\.js, src\/b/,
    ...all(/src\/auth\.js does not exist/, "is src/auth.js safe?", "/explain src/auth.js"),
    "scan auth.js": /auth\.js does not exist/,
    "what belongs in tsconfig.json?": "missing tsconfig.json",
    "why do I get: Error at lib/a.js:3 at /usr/lib/b.js:9": "missing lib/a.js",
    "is the billing folder safe?": "missing billing folder",
  });

  table(
    "with nothing at hand",
    {},
    { "/scan": /nothing to scan/, "/scan the selection": /Nothing is selected/, hello: "" },
  );
  table("with several files of one name", { editor: file("src/c/index.js") }, { "/scan index.js": "src/c/index.js" });

  table("/score and a dozen words", SELECTED, {
    [`/score prompts/triage.prompt.md ${DOZEN}`]: "prompts/triage.prompt.md",
    [`/score planner README.md ${DOZEN}`]: "README.md",
    [`/score the deploy skill ${DOZEN}`]: "skills/deploy/SKILL.md",
    [`/score please look at the file README.md ${DOZEN}`]: "README.md",
    [`/score prompts ${DOZEN}`]: "prompts",
    [`/score this file ${DOZEN}`]: "src/tickets.js",
    [`/score look at #file:SKILL.md ${DOZEN}`]: "skills/deploy/SKILL.md",
    [`/score prompts/lost.md ${DOZEN}`]: /prompts\/lost\.md does not exist/,
    ...Object.fromEntries(
      [
        `Read README.md and docs/lost.md ${DOZEN}`,
        `Translate, ${DOZEN}`,
        `The deploy skill is yours ${DOZEN}`,
        `Review my changes ${DOZEN}\n\`\`\`\nan example\n\`\`\``,
      ].map((prompt) => [`/score ${prompt}`, `text ${prompt}`]),
    ),
  });

  const inRepository = () => {
    const root = folderWith();
    const repository = repositoryAt(root);
    repository.commit(files);
    for (const branch of ["topic", "best"]) repository.git("branch", branch);
    return workspaceAt(root);
  };
  table(
    "changes",
    SELECTED,
    {
      ...all(
        ". @uncommitted",
        "/review changes",
        "/review the changes",
        "/review uncommitted",
        "/review unstaged",
        "/review my changes against best practices",
        "/review since the last commit",
        "/review my changes in this project",
        "Review my unstaged changes",
        "Any bugs in my changes?",
      ),
      ...all(". @staged", "/review Staged", "review the staged changes", "is what I just staged safe?"),
      ...all(". @main", "/review main", "/review since main", "/review changes main", "/scan against the main branch"),
      ...all(". @topic", "/review topic", "/review against topic", "Review this branch against topic."),
      ...all("src/api @staged", "/review staged src/api", "/review staged changes in api"),
      ...all("src @main", "/review src since main", "/review since main src", "/review changes to src since main"),
      "/review changes src/upload.js": "src/upload.js @uncommitted",
      "/review my changes to this file": "src/tickets.js @uncommitted",
      "/review changes since release/2.1": ". @release/2.1",
      "/review since mian": ". @mian",
      "/review since last week": ". @last week",
      "/review against mian": ". @mian",
      "/review HEAD~2": ". @HEAD~2",
      "/review 9f1898d": ". @9f1898d",
      "/review my last commit": ". @HEAD~1...HEAD",
      "/review origin/main...HEAD": ". @origin/main...HEAD",
      "/review v1.2...HEAD": ". @v1.2...HEAD",
      "/review v1.2...topic src": "src @v1.2...topic",
      "/review against best practices": "src/tickets.js:3-3",
      "/score changes": /whole files, not changes/,
      "/score my changes to the deploy skill": "skills/deploy/SKILL.md",
    },
    inRepository,
  );

  const withTwoFolders = () => {
    const root = folderWith({ "web/src/a.js": "", "api/src/b.js": "" });
    return Workspace.open({ folders: ["web", "api"].map((name) => ({ absolutePath: join(root, name) })) });
  };
  table(
    "in two workspace folders",
    {},
    {
      ...all("web, api", "/scan the whole project", "/scan ."),
      "/scan src": "web/src, api/src",
      "/scan src/b.js": "api/src/b.js",
    },
    withTwoFolders,
  );

  describe("beside the subjects", () => {
    const resolved = async (message, state) => resolve(message, await workspaceAt(folderWith(files)), state);

    it("says when an attachment is left out, or words fall back on the editor", async () => {
      assert.match((await resolved("/scan src", ATTACHED)).notices[0], /in place of the attached src\/server\.js/);
      assert.match((await resolved("/scan the login handler", OPEN)).notices[0], /the open file, src\/tickets\.js/);
      assert.match((await resolved("is auth.js safe?", OPEN)).notices[0], /auth\.js does not exist/);
      for (const message of ["/scan", "/scan src", "/scan this file"])
        assert.deepEqual((await resolved(message, SELECTED)).notices, [], message);
    });

    it("keeps the selection as context only when the words point at it", async () => {
      const contextOf = async (message) => (await resolved(message, SELECTED)).context.map(labelOf);
      assert.deepEqual(await contextOf("/explain how this calls upload.js"), ["src/tickets.js:3-3"]);
      assert.deepEqual(await contextOf("/explain upload.js"), []);
    });

    it("gives the mode and the images apart", async () => {
      assert.equal((await resolved("/score planner README.md", OPEN)).mode, "planner");
      const { subjects, imagePaths } = await resolved("/review shot.png", OPEN);
      assert.deepEqual([subjects, imagePaths], [[], ["shot.png"]]);
    });
  });
});
