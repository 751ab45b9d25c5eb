import assert from "node:assert/strict";
import { checkAccess, guardsOf } from "./check";

const EXPRESS = `const express = require("express");
const jwt = require("jsonwebtoken");
const { PrismaClient } = require("@prisma/client");
const db = new PrismaClient();
const app = express();
const ok = (req, res) => res.json({});
`;
const inExpress = (code: string, options = {}) => checkAccess({ "app.js": EXPRESS + code }, options);

describe("guards in JavaScript", () => {
  it("are known by what they do, whatever they are called", () =>
    inExpress(`
      function a(req, res, next) { if (req.session.userId) return next(); res.redirect("/"); }
      function b(req, res, next) {
        try { req.who = jwt.verify(req.headers.authorization.split(" ")[1], "k"); next(); }
        catch (error) { res.status(401).end(); }
      }
      function c(req, res, next) {
        jwt.verify(req.cookies.token, "k", (err, claims) => { if (err) return res.sendStatus(403); req.user = claims; next(); });
      }
      function d(req, res, next) { if (req.user.role !== "admin") return next(new Error("no")); next(); }
      function e(req, res, next) { req.isAuthenticated() ? next() : res.render("login"); }
      function requireAuth(req, res, next) { console.log(req.user); next(); }
      function optionalAuth(req, res, next) {
        try { req.user = jwt.verify(req.get("Authorization"), "k"); } catch {}
        next();
      }
      function guestOnly(req, res, next) { if (req.user) return res.redirect("/"); next(); }
      app.get("/user1", a, ok);
      app.get("/user2", b, ok);
      app.get("/user3", c, ok);
      app.get("/user4", e, ok);
      app.get("/admin1", c, d, ok);
      app.get("/public1", requireAuth, ok);
      app.get("/public2", optionalAuth, ok);
      app.get("/public3", guestOnly, ok);`));

  it("follow a factory's arguments", async () => {
    const result = await inExpress(`
      const allow = (...roles) => (req, res, next) => {
        if (roles.includes("*")) return next();
        if (!req.user) return res.sendStatus(401);
        if (!roles.includes(req.user.role)) return res.sendStatus(403);
        next();
      };
      const session = ({ required }) => (req, res, next) => (required && !req.user ? res.sendStatus(401) : next());
      app.get("/public1", allow("*"), ok);
      app.get("/user1", allow("user", "admin"), ok);
      app.get("/admin1", allow("editor", "admin"), ok);
      app.get("/public2", session({ required: false }), ok);
      app.get("/user2", session({ required: true }), ok);`);
    assert.deepEqual(guardsOf(result, "/admin1"), ["role allow editor admin"]);
  });

  it("leave out the paths that a middleware for all of them lets through", () =>
    inExpress(`
      const OPEN = ["/public1", "/public2"];
      app.use((req, res, next) => {
        if (req.method === "OPTIONS" || OPEN.includes(req.path) || req.path.startsWith("/docs/")) return next();
        if (!req.session.user) return res.sendStatus(401);
        next();
      });
      app.get("/public1", ok);
      app.get("/docs/public", ok);
      app.get("/user", ok);`));

  it("give unknown where an exception cannot be worked out", () =>
    inExpress(`
      const { isExempt } = require("exemptions");
      app.get("/unknown1", (req, res, next) => (isExempt(req.path) || req.user ? next() : res.sendStatus(403)), ok);
      app.get("/unknown2", (req, res, next) => {
        if (isExempt(req.path)) return next();
        if (!req.user) return res.sendStatus(401);
        next();
      }, ok);
      app.get("/unknown3", require("acme").guard(), ok);
      app.get("/unknown4", require("@acme/gate").admit, ok);
      app.get("/unknown6", (req, res, next) => (!req.user && !isExempt(req.path) ? res.sendStatus(401) : next()), ok);
      app.get("/unknown5", gatekeeper, ok);
      app.get("/public", require("cors")(), express.json(), require("multer")().none(), ok);`));

  it("are found in the handler and in its services", async () => {
    const result = await inExpress(`
      const canEdit = (user, note) => user.isAdmin || note.authorId === user.id;
      async function rename(user, id) {
        const note = await db.note.findUnique({ where: { id } });
        if (!canEdit(user, note)) throw new Error("no");
      }
      app.put("/user1/:id", async (req, res) => res.json(await rename(req.user, req.params.id)));
      app.get("/user2/:id", async (req, res) => {
        if (!req.user) return res.sendStatus(401);
        res.json(await db.note.findFirst({ where: { id: req.params.id, authorId: req.user.id } }));
      });
      function itemOf(id) { if (id) return { id }; throw new Error("none"); }
      app.get("/admin/:id", (req, res) => {
        for (const key of req.query.keys) { if (key) continue; throw new Error("empty"); }
        itemOf(req.params.id);
        if (!req.user?.isAdmin) return res.sendStatus(403);
        res.end();
      });
      app.get("/public1/:id", async (req, res) => {
        const note = await db.note.findUnique({ where: { id: req.params.id } });
        if (note.isPrivate && !req.user) return res.sendStatus(404);
        res.json(note);
      });
      app.post("/public2", async (req, res) => {
        if (req.user) return res.redirect("/");
        await db.user.create({ data: { name: req.body.name } });
        res.redirect("/login");
      });`);
    assert.deepEqual(guardsOf(result, "/user1/{id}"), ["ownership canEdit"]);
    assert.deepEqual(guardsOf(result, "/user2/{id}"), ["identity login", "ownership note by author"]);
  });

  it("include libraries' own", () =>
    inExpress(`
      const passport = require("passport");
      const { expressjwt: check } = require("express-jwt");
      const { auth, requiresAuth } = require("express-openid-connect");
      app.use(auth({ authRequired: false }));
      app.get("/user1", passport.authenticate("jwt", { session: false }), ok);
      app.get("/user2", check({ secret: process.env.KEY }), ok);
      app.get("/user3", requiresAuth(), ok);
      app.post("/public1", passport.authenticate("local"), ok);
      app.get("/public2", check({ secret: process.env.KEY, credentialsRequired: false }), ok);`));

  it("include those that the project file declares", () => {
    const project = {
      version: 1,
      authentication: ["acme.gate"],
      authorization: ["~clearance"],
      publicRoutes: ["GET /open/**"],
    };
    return inExpress(
      `const acme = require("acme");
      app.get("/user", acme.gate(), ok);
      app.get("/admin1", acme.clearance("top"), ok);
      app.get("/admin2", (req, res) => { acme.clearance(req); res.end(); });
      app.get("/open/public", acme.guard(), ok);`,
      { project },
    );
  });

  it("are read in Koa, Fastify and Hono", () =>
    checkAccess({
      "koa.js": `const Router = require("@koa/router");
        const router = new Router();
        const gate = async (ctx, next) => { if (!ctx.state.user) ctx.throw(401); await next(); };
        const boss = async (ctx, next) => { if (ctx.state.user.isAdmin) await next(); else ctx.status = 403; };
        router.get("/k/user", gate, (ctx) => { ctx.body = 1; });
        router.get("/k/admin", gate, boss, (ctx) => { ctx.body = 1; });`,
      "fastify.js": `const app = require("fastify")();
        const gate = async (request, reply) => { try { await request.jwtVerify(); } catch (error) { reply.send(error); } };
        app.get("/f/user", { onRequest: [gate] }, async () => 1);
        app.get("/f/public", async () => 1);`,
      "hono.js": `import { Hono } from "hono";
        const app = new Hono();
        const gate = async (c, next) => { if (!c.get("user")) return c.json({}, 401); await next(); };
        app.get("/h/user", gate, (c) => c.json({}));`,
    }));

  it("are read in file routes, through wrappers and results", () =>
    checkAccess({
      "lib.ts": `import { getServerSession } from "next-auth";
        export async function open(request: Request, options?: { anyone: boolean }) {
          const session = await getServerSession();
          if (!session && !options?.anyone) return { failure: new Response(null, { status: 401 }) };
          return { session };
        }
        export const withUser = (handler) => async (request) => {
          const session = await getServerSession();
          return session?.user ? handler(request, session) : Response.json({}, { status: 401 });
        };`,
      "app/user1/route.ts": `import { open } from "../../lib";
        export async function GET(request: Request) { const { failure } = await open(request); return failure ?? Response.json({}); }`,
      "app/public/route.ts": `import { open } from "../../lib";
        export async function GET(request: Request) { const { failure } = await open(request, { anyone: true }); return failure ?? Response.json({}); }`,
      "app/user2/route.ts": `import { redirect } from "next/navigation";
        import { createClient } from "@supabase/supabase-js";
        export async function DELETE(request: Request) {
          const client = createClient();
          const { data: { user }, error } = await client.auth.getUser();
          if (error || !user) redirect("/start");
          await client.from("notes").delete().eq("id", (await request.json()).id);
        }`,
      "app/public2/route.ts": `import gateway from "payments";
        export async function POST(request: Request) { return Response.json(await gateway.authorize(await request.json())); }`,
      "app/admin/route.ts": `import { withUser } from "../../lib";
        export const GET = withUser(async (request, session) => {
          if (session.user.role !== "ADMIN") return Response.json({}, { status: 403 });
          return Response.json({});
        });`,
    }));
});
