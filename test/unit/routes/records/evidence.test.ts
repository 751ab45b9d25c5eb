import assert from "node:assert/strict";
import { check } from "./check";

const app = (...routes: string[]) => ({
  "app.js": `const express = require("express");
const db = new (require("@prisma/client").PrismaClient)();
const app = express();
const login = (req, res, next) => (req.user ? next() : res.sendStatus(401));
const admin = (req, res, next) => (req.user?.isAdmin ? next() : res.sendStatus(403));
async function member(req, res, next) {
  req.board = await db.board.findFirst({ where: { id: req.params.boardId, members: { some: { userId: req.user.id } } } });
  return req.board ? next() : res.sendStatus(404);
}
${routes.join("\n")}`,
});

/** `route("get /notes/:id", "login", …)`. A mark goes after the code. */
function route(address: string, guards: string, code: string, mark = ""): string {
  const [method, path] = address.split(" ");
  return `app.${method}("${path}", ${guards}, async (req, res) => { ${code}; res.end(); }); // ${mark}`;
}

const note = (verb: string, where = "") => `await db.note.${verb}({ where: { id: req.params.id, ${where} } })`;
const card = (verb: string, where = "") => `await db.card.${verb}({ where: { id: req.params.id, ${where} } })`;
const MINE = "userId: req.user.id";
const ON_BOARD = "boardId: req.board.id";
const EDITS_OWN = route("put /notes/:id", "login", note("updateMany", MINE));
const LISTS_CARDS = route(
  "get /boards/:boardId/cards",
  "login, member",
  `await db.card.findMany({ where: { ${ON_BOARD} } })`,
);

describe("a record without its owner", () => {
  it("shows the sibling that has one", async () => {
    const { drafts } = await check(app(EDITS_OWN, route("delete /notes/:id", "login", note("delete"), "NO_OWNER")));
    const finding = drafts.find(({ rule }) => rule === "record-without-owner");
    assert.deepEqual([...new Set(finding?.trace?.map(({ line }) => line))], [10, 11]);
  });

  it("does not count behind middleware that cannot be judged", async () => {
    const { drafts } = await check(
      app(EDITS_OWN, route("delete /notes/:id", 'require("@acme/fence")()', note("delete"))),
    );
    assert.match(drafts[0].explanation, /does not count, because something that analysis cannot judge/);
  });

  it("is not reported where no route has one", () =>
    check(app(route("put /notes/:id", "login", note("update")), route("delete /notes/:id", "login", note("delete")))));

  it("may be read by all, though only its owner changes it", () =>
    check(
      app(
        EDITS_OWN,
        route("get /notes/:id/edit", "login", note("findFirst", MINE)),
        route("get /notes/:id", "login", note("findFirst")),
      ),
    ));

  it("may be read by all where all may list it", () =>
    check(
      app(
        route("get /my/notes", "login", `await db.note.findMany({ where: { ${MINE} } })`),
        route("get /notes", "login", "await db.note.findMany({ take: req.query.count })"),
        route("get /notes/:id", "login", note("findFirst")),
      ),
    ));

  it("may be liked, commented on, or reached by a secret", () =>
    check(
      app(
        EDITS_OWN,
        route("post /notes/:id/like", "login", note("update")),
        route("post /notes/:id/comments", "login", `await db.comment.create({ data: req.body }); ${note("update")}`),
        route("delete /links/:token", "login", "await db.note.delete({ where: { id: req.params.token } })"),
      ),
    ));

  it("may be changed by an administrator, but not by another tenant's", () =>
    check(
      app(
        EDITS_OWN,
        route("delete /notes/:id", "admin", note("delete")),
        route("put /cards/:id", "admin", card("updateMany", "tenantId: req.user.tenantId")),
        route("delete /cards/:id", "admin", card("delete"), "NO_OWNER"),
      ),
    ));

  it("may be changed with a key for the whole site", () =>
    check(
      app(
        "const apiKey = (req, res, next) => (req.headers.authorization ? next() : res.sendStatus(401));",
        EDITS_OWN,
        route("delete /v1/notes/:id", "apiKey", note("delete")),
      ),
    ));

  it("may have an owner that comes from somewhere unknown", () =>
    check(app(EDITS_OWN, route("delete /notes/:id", "login", note("deleteMany", "userId: storage.holder()")))));

  it("is found where the client names the owner, or leaves a parent unchecked", () =>
    check(
      app(
        LISTS_CARDS,
        route("get /boards/:boardId", "login, member", "res.json(req.board)"),
        route(
          "get /boards/:boardId/labels",
          "login",
          "await db.label.findMany({ where: { boardId: req.params.boardId } })",
          "NO_OWNER",
        ),
      ),
    ));

  it("is found in a finally, which runs though the check has failed", () =>
    check(
      app(
        route(
          "post /notes/:id/send",
          "login",
          `try { if (!(${note("findFirst", MINE)})) return res.sendStatus(404); }\nfinally { ${note("delete")}; }`,
          "NO_OWNER",
        ),
      ),
    ));

  it("is found under a checked parent, where the siblings ask for the owner too", () =>
    check(
      app(
        route("put /boards/:boardId/cards/:id", "login, member", card("updateMany", `${ON_BOARD}, ${MINE}`)),
        route("patch /boards/:boardId/cards/:id", "login, member", card("updateMany", `${ON_BOARD}, ${MINE}`)),
        route("delete /boards/:boardId/cards/:id", "login, member", card("deleteMany", ON_BOARD), "NO_OWNER"),
      ),
    ));

  it("is known by a store's names where its SQL is put together in pieces", () =>
    check(
      app(
        `const piecesOf = (find) => Object.keys(find).map((key) => key + " = ?").join(" AND ");
const getNote = (find) => pool.query(table + piecesOf(find), Object.values(find));
const deleteNote = (find) => pool.query(removal + piecesOf(find), Object.values(find));`,
        route(
          "put /n/:id",
          "login",
          "const { creatorId } = await getNote({ id: req.params.id }); if (creatorId !== req.user.id) return res.sendStatus(403)",
        ),
        route("post /forget", "login", "await deleteNote({ id: req.body.id })", "NO_OWNER"),
      ),
    ));
});

describe("a check on another id", () => {
  it("is found for a child that is not tied to its checked parent", () =>
    check(
      app(
        LISTS_CARDS,
        route("get /boards/:boardId/cards/:id", "login, member", card("findUnique"), "OTHER_ID"),
        route("delete /boards/:boardId/cards/:id", "login, member", card("delete"), "OTHER_ID"),
      ),
    ));

  it("is not reported where the two are compared afterwards", () =>
    check(
      app(
        LISTS_CARDS,
        route(
          "delete /boards/:boardId/cards/:id",
          "login, member",
          `if ((${card("findUnique")}).boardId !== req.board.id) return res.sendStatus(404); ${card("delete")}`,
        ),
      ),
    ));

  it("is found where the body names what is checked, and the path what is changed", () => {
    const unless = (id: string) => `if (!(await canEdit(req.user, ${id}))) return res.sendStatus(403)`;
    return check(
      app(
        "const canEdit = (user, boardId) => db.member.findFirst({ where: { boardId, userId: user.id } });",
        route("delete /cards/:id", "login", `${unless(`(${card("findUnique")}).boardId`)}; ${card("delete")}`),
        route("put /cards/:id", "login", `${unless("req.body.boardId")}; ${card("update")}`, "OTHER_ID"),
      ),
    );
  });
});

describe("the ties of a route's queries", () => {
  const tiesOf = async (code: string) => {
    const { routes } = await check(app(route("delete /boards/:boardId/cards/:id", "login, member", code)));
    return routes[0]?.guards.flatMap(({ checks, name }) =>
      checks === "ownership" && name.startsWith("card") ? name : [],
    );
  };

  it("are guards, one for each holder", async () => {
    assert.deepEqual(await tiesOf(card("deleteMany", `${ON_BOARD}, ${MINE}`)), ["card by user", "card by board"]);
    assert.deepEqual(await tiesOf(card("deleteMany")), []);
  });

  it("keep their names when a condition becomes a comparison", async () => {
    const compared = `if ((${card("findUnique")}).boardId !== req.board.id) return res.sendStatus(404)`;
    assert.deepEqual(await tiesOf(compared), ["card by board"]);
  });
});
