import assert from "node:assert/strict";
import { checkFindings } from "./check";

const EXPRESS = `const express = require("express");
const db = new (require("@prisma/client").PrismaClient)();
const app = express();
const member = (req, res, next) => (req.user ? next() : res.sendStatus(401));
const boss = (req, res, next) => (req.user?.isAdmin ? next() : res.sendStatus(403));
const byId = (req) => ({ where: { id: Number(req.params.id) } });
`;
const inExpress = (code: string, options = {}) => checkFindings({ "app.js": EXPRESS + code }, options);
const GUARDED = `app.put("/plans/:id", boss, async (req, res) => res.json(await db.plan.update({ ...byId(req), data: { on: true } })));`;

describe("a route without its siblings' login", () => {
  it("is reported with the sibling's guard", async () => {
    const { drafts } = await inExpress(`${GUARDED}
      app.delete("/plans/:id", async (req, res) => res.json(await db.plan.delete(byId(req)))); // ! missing-authentication`);
    const trace = drafts.find(({ rule }) => rule === "missing-authentication")?.trace ?? [];
    assert.deepEqual([...new Set(trace.map(({ line }) => line))], [7, 8]);
  });

  it("is not a public page, a login, a secret link or a signed webhook", () =>
    inExpress(`${GUARDED}
      app.get("/plans/:id", async (req, res) => res.json(await db.plan.findUnique(byId(req))));
      app.post("/plans/login/:id", async (req, res) => res.json(await db.plan.update(byId(req))));
      app.post("/plans/cancel", async (req, res) => res.json(await db.plan.delete({ where: { token: req.body.t } })));
      app.post("/plans/:id/paid", async (req, res) => {
        if (!require("billing").isGenuine(req.body, req.get("X-Signature"))) return res.sendStatus(400);
        res.json(await db.plan.update(byId(req)));
      });`));

  it("needs a sibling", () =>
    inExpress(`app.delete("/plans/:id", async (req, res) => res.json(await db.plan.delete(byId(req))));`));

  it("is quiet once the project file lists it", () =>
    inExpress(`${GUARDED}\napp.delete("/plans/:id", async (req, res) => res.json(await db.plan.delete(byId(req))));`, {
      project: { version: 1, publicRoutes: ["DELETE /plans/{id}"] },
    }));
});

describe("an action under a weaker guard", () => {
  it("is reported where only a role changes that data elsewhere", () =>
    inExpress(`${GUARDED}
      app.delete("/plans/:id", member, async (req, res) => res.json(await db.plan.delete(byId(req)))); // ! weaker-guard`));

  it("is not one that reads, or that keeps to the caller's own records", () =>
    inExpress(`${GUARDED}
      app.get("/plans", member, async (req, res) => res.json(await db.plan.findMany()));
      app.delete("/plans/:id", member, async (req, res) => {
        res.json(await db.plan.deleteMany({ where: { id: Number(req.params.id), ownerId: req.user.id } }));
      });`));
});

describe("a check that stops nothing", () => {
  it("is one whose answer is dropped", () =>
    inExpress(`
      const canPurge = (user) => user.role === "admin";
      function hasAccess(user) { if (!user.isAdmin) throw new Error("no"); return true; }
      app.post("/a", member, (req, res) => (canPurge(req.user) ? res.end() : res.sendStatus(403)));
      app.post("/b", member, (req, res) => {
        canPurge(req.user); // ! ineffective-access-check
        hasAccess(req.user);
        res.end();
      });`));

  it("is a refusal that does not return, in a handler or a middleware", () =>
    inExpress(`
      function gate(req, res, next) {
        if (!req.user) res.sendStatus(401); // ! ineffective-access-check
        next();
      }
      app.get("/a", gate, (req, res) => res.end());
      app.delete("/b/:id", async (req, res) => {
        if (!req.user.isAdmin) res.status(403).end(); // ! ineffective-access-check
        await db.item.delete(byId(req));
      });`));

  it("is not a refusal that a helper hands back", () =>
    inExpress(`
      function refused(req, res) { if (req.user.isAdmin) return false; res.sendStatus(403); return true; }
      app.delete("/b/:id", async (req, res) => {
        if (refused(req, res)) return;
        await db.item.delete(byId(req));
      });`));
});
