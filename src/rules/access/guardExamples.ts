import type { Framework } from "../framework";

const SETUP = `const express = require("express");
const { PrismaClient } = require("@prisma/client");
const app = express();
const db = new PrismaClient();
const loggedIn = (req, res, next) => (req.user ? next() : res.sendStatus(401));
const staff = (req, res, next) => (req.user?.isAdmin ? next() : res.sendStatus(403));`;

const route = (method: string, guard: string, ...lines: string[]): string =>
  [
    `app.${method}("/plans/:id", ${guard && `${guard}, `}async (req, res) => {`,
    ...lines.map((line) => `  ${line}`),
    "});",
  ].join("\n");

const WHERE = "where: { id: Number(req.params.id) }";
const DELETE = `res.json(await db.plan.delete({ ${WHERE} }));`;
const withSibling = (guard: string): string =>
  [
    route("put", "staff", `res.json(await db.plan.update({ ${WHERE}, data: { isOffered: true } }));`),
    route("delete", guard, DELETE),
  ].join("\n");

/** Guards are read by what they do, in every framework alike. */
export const guardExamples: Framework = {
  name: "Express",
  examples: [
    { rule: "missing-authentication", setup: SETUP, vulnerable: withSibling(""), safe: withSibling("staff") },
    { rule: "weaker-guard", setup: SETUP, vulnerable: withSibling("loggedIn"), safe: withSibling("staff") },
    {
      rule: "ineffective-access-check",
      setup: SETUP,
      vulnerable: route("delete", "loggedIn", "if (!req.user.isAdmin) res.sendStatus(403);", DELETE),
      safe: route("delete", "loggedIn", "if (!req.user.isAdmin) return res.sendStatus(403);", DELETE),
    },
  ],
};
