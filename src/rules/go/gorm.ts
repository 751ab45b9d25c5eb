import type { Framework } from "../framework";
import { examplesIn } from "./example";

const GORM = "{gorm.io,github.com/jinzhu}/gorm";
const example = examplesIn("handle(db *gorm.DB, c *gin.Context)", "github.com/gin-gonic/gin", "gorm.io/gorm");

export const gorm: Framework = {
  name: "GORM",
  sources: [{ api: `${GORM}.**.{First,Last,Take,Find,Scan}`, origin: "stored", into: 0 }],
  sinks: [
    {
      api: `${GORM}.**.{Raw,Exec,Where,Or,Not,Order,Group,Having,Select,Distinct,Joins,InnerJoins,Table,Pluck,Expr}`,
      kind: "sql",
      when: [{ has: "object", not: true }],
    },
    // Text in the place of a primary key is taken for a condition.
    {
      api: `${GORM}.**.{First,Last,Take,Find,Delete,FirstOrCreate,Preload}`,
      kind: "sql",
      argument: 1,
      when: [
        { argument: 1, has: "object", not: true },
        { argument: 1, has: "list", not: true },
      ],
    },
    { api: `${GORM}.**.Create`, kind: "storage", deep: true },
    { api: "gorm.io/gorm/clause.Expr.SQL", kind: "sql", assigned: true },
    {
      api: `${GORM}.**.{Create,Save,Updates,UpdateColumns}`,
      kind: "model",
      deep: true,
      only: "whole",
      when: [{ argument: "receiver", api: "**.{Select,Omit}{,.**}", not: true }],
    },
  ],
  behaviours: [{ api: `${GORM}.**`, does: "nothing" }],
  examples: [
    example(
      "sql-injection",
      [],
      'db.Order(c.Query("sort")).First(&user, c.Param("id"))',
      'db.Order("name").First(&user, "id = ?", c.Param("id"))',
    ),
    example(
      "mass-assignment",
      [],
      "var changes map[string]any\nc.BindJSON(&changes)\ndb.Model(&user).Updates(changes)",
      'var changes map[string]any\nc.BindJSON(&changes)\ndb.Model(&user).Updates(map[string]any{"name": changes["name"]})',
    ),
  ],
};
