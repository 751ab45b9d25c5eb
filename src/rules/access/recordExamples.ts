import type { Framework } from "../framework";

const SETUP = `const express = require("express");
const { PrismaClient } = require("@prisma/client");
const app = express();
const db = new PrismaClient();
app.use((req, res, next) => (req.user ? next() : res.sendStatus(401)));`;

const notes = (where: string): string => `app.get("/notes/:id", async (req, res) => {
  res.json(await db.note.findFirst({ where: { id: req.params.id, userId: req.user.id } }));
});
app.delete("/notes/:id", async (req, res) => {
  res.json(await db.note.deleteMany({ where: { ${where} } }));
});`;

const cards = (where: string): string => `async function ownsBoard(req, res, next) {
  const board = await db.board.findUnique({ where: { id: req.params.boardId } });
  return board.userId === req.user.id ? next() : res.sendStatus(403);
}
app.get("/boards/:boardId/cards", ownsBoard, async (req, res) => {
  res.json(await db.card.findMany({ where: { boardId: req.params.boardId } }));
});
app.delete("/boards/:boardId/cards/:id", ownsBoard, async (req, res) => {
  res.json(await db.card.deleteMany({ where: { ${where} } }));
});`;

/** Queries are read by their words, in every library alike. */
export const recordExamples: Framework = {
  name: "Express and Prisma",
  examples: [
    {
      rule: "record-without-owner",
      setup: SETUP,
      vulnerable: notes("id: req.params.id"),
      safe: notes("id: req.params.id, userId: req.user.id"),
    },
    {
      rule: "check-on-another-id",
      setup: SETUP,
      vulnerable: cards("id: req.params.id"),
      safe: cards("id: req.params.id, boardId: req.params.boardId"),
    },
  ],
};
