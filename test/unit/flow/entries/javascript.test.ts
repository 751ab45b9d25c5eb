import { checkFiles } from "../project";

const EXEC = 'import { execSync } from "node:child_process";';

describe("entry points in JavaScript", () => {
  it("follows a tRPC procedure that is built on the project's own, and not its context", () =>
    checkFiles({
      "trpc.ts": `import { initTRPC } from "@trpc/server";
const t = initTRPC.context<Context>().create();
export const signedIn = t.procedure.use(({ next }) => next());`,
      "disk.ts": `${EXEC}
import { signedIn } from "./trpc";
export const disk = {
  usage: signedIn.input(schema).meta({}).mutation(async ({ ctx, input }) => {
    execSync("du " + ctx.home);
    execSync("du " + input.folder); // ! command-injection
  }),
};`,
    }));

  it("follows Connect's messages, whatever their parameter is called", () =>
    checkFiles({
      "routes.ts": `${EXEC}
import type { ConnectRouter } from "@connectrpc/connect";
export default (connect: ConnectRouter) =>
  connect.service(Disk, {
    usage: (message) => execSync("du " + message.folder), // ! command-injection
    list: (req) => execSync("ls " + req.folder), // ! command-injection
  });`,
    }));

  it("follows SvelteKit's loaders and actions, and Remix's, in their files only", () =>
    checkFiles({
      "src/routes/disk/+page.server.ts": `${EXEC}
import { redirect } from "@sveltejs/kit";
export const load = (async ({ url, locals }) => {
  execSync("du " + locals.home);
  redirect(303, url.searchParams.get("next")); // ! open-redirect
}) satisfies PageServerLoad;
export const actions = {
  default: async ({ request }) => {
    const form = await request.formData();
    execSync("du " + form.get("folder")); // ! command-injection
  },
};`,
      "app/routes/pages.$name.tsx": `import { readFile } from "node:fs/promises";
export const loader = ({ params }) => readFile("pages/" + params.name); // ! path-traversal`,
      "app/build/pages.ts": `import { readFile } from "node:fs/promises";
export const loader = ({ params }) => readFile("pages/" + params.name);`,
    }));

  it("follows h3's helpers, imported or not", () =>
    checkFiles({
      "server/api/go.ts": `import { readBody } from "h3";
export default defineEventHandler(async (event) => {
  await $fetch((await readBody(event)).hook); // ! ssrf
  await sendRedirect(event, "/notes/" + getRouterParam(event, "id"));
  return "<p>" + getQuery(event).name; // ! xss
});`,
    }));

  it("follows the calls of a low-level MCP server", () =>
    checkFiles({
      "server.ts": `${EXEC}
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";
new Server(about).setRequestHandler(CallToolRequestSchema, async (request, extra) => {
  execSync("echo " + extra.sessionId);
  execSync("du " + request.params.arguments.folder); // ! command-injection
});`,
    }));

  it("knows a tool by its description and its schema", () =>
    checkFiles({
      "tools.js": `const { readFileSync } = require("fs");
const read = ({ name }) => readFileSync("notes/" + name); // ! path-traversal
agent.add({ name: "read", description: "Reads a note", parameters: {}, handler: read });
menu.add({ name: "open", description: "Opens a note", handler: ({ name }) => readFileSync("notes/" + name) });`,
    }));

  it("follows a job to the workers of its own queue, in any order of files", () =>
    checkFiles({
      "a.js": `${EXEC}
import { Worker } from "bullmq";
new Worker("mail", (job) => execSync("mail " + job.data.folder));`,
      "routes.js": `import { Queue } from "bullmq";
const disk = new Queue("disk");
app.post("/usage", (req, res) => disk.add("usage", { folder: req.body.folder, unit: "k" }));`,
      "z.js": `${EXEC}
import { Worker } from "bullmq";
new Worker("disk", (job) => {
  execSync("du -" + job.data.unit);
  execSync("du " + job.data.folder); // ! command-injection
});`,
    }));

  it("follows a request through the project's own layer over its framework", () =>
    checkFiles({
      "layer.js": `const server = require("express")();
exports.mount = (routes) => {
  for (const { method, path, answer } of routes)
    server[method](path, async (incoming, outgoing) => outgoing.json(await answer({ fields: incoming.query })));
};
exports.endpoint = (path, answer) => server.get(path, (incoming) => answer(incoming.query));`,
      "disk.js": `const { execSync } = require("child_process");
const { endpoint, mount } = require("./layer");
endpoint("/list", (fields) => execSync("ls " + fields.folder)); // ! command-injection
mount([{ method: "get", path: "/usage", answer: ({ fields }) => execSync("du " + fields.folder) }]); // ! command-injection`,
    }));
});
