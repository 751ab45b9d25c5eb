import type { Framework } from "../framework";
import { LOCALS, SESSION } from "./operation";

const GORM = "{gorm.io,github.com/jinzhu}/gorm";
const XORM = "{xorm.io,github.com/go-xorm}/xorm";
const SQLX = "github.com/jmoiron/sqlx";

export const goStorage: Framework = {
  name: "Records in GORM, xorm, Bun and database/sql",
  recordClasses: [{ decorator: "~<{gorm,xorm,db,bun,pg,orm,bson} tag>" }, { inherits: `${GORM}.Model` }],
  operations: [
    { api: `${GORM}.**.{First,Last,Take,Find,Scan}`, does: "load", model: "table", data: { argument: 0 } },
    { api: `${GORM}.**.{Create,CreateInBatches,FirstOrCreate}`, does: "create", model: "data", data: { argument: 0 } },
    { api: `${GORM}.**.Save`, does: "save", model: "data", data: { argument: 0 } },
    { api: `${GORM}.**.{Updates,UpdateColumns}`, does: "update", model: "table", data: { argument: 0 } },
    { api: `${GORM}.**.{Update,UpdateColumn}`, does: "update", model: "table", field: 0, data: { argument: 1 } },
    { api: `${GORM}.**.Delete`, does: "delete", model: "data" },

    // A project mostly puts an interface of its own in front of xorm's engine and session.
    {
      api: "**.Get",
      when: [{ has: "object" }, { argument: 1, not: true }],
      does: "load",
      model: "data",
      data: { argument: 0 },
    },
    { api: `${XORM}.**.Find`, does: "load", model: "table", data: { argument: 0 } },
    { api: "**.{Insert,InsertOne}", does: "create", model: "data", data: { argument: "any" } },
    { api: "**.Update", does: "update", model: "data", data: { argument: 0 } },
    { api: `${XORM}.**.Delete`, does: "delete", model: "data" },
    { api: "**.{NewInsert,NewUpdate}.Model", does: "save", model: "data", data: { argument: 0 } },

    { api: "**.Prepare{,x,Context}", does: "prepare" },
    { api: "**.{Exec,MustExec,NamedExec,Query,Queryx,QueryRow,QueryRowx}{,Context}", does: "run" },
    { api: `${SQLX}.**.{Get,Select}`, does: "run", into: 0 },
    { api: `${SQLX}.**.{Get,Select}Context`, does: "run", into: 1 },
    { api: "**.Scan", does: "scan" },

    { api: "**.ExecuteTemplate", does: "render", view: 1, data: { argument: 2 } },
    { api: "html/template.**.Execute", does: "render", data: { argument: 1 } },
    { api: "~{c,ctx}.{HTML,Render}", does: "render", view: [0, 1], data: { argument: [1, 2] } },

    { api: "~{session,sess}.Get", does: "load", model: SESSION, field: 0 },
    { api: "~{session,sess}.Set", does: "save", model: SESSION, field: 0, data: { argument: 1 } },
    { api: "~{c,ctx}.{Get,GetString,MustGet}", does: "load", model: LOCALS, field: 0 },
    { api: "~{c,ctx}.Set", does: "save", model: LOCALS, field: 0, data: { argument: 1 } },
  ],
  examples: [
    {
      rule: "path-traversal",
      setup:
        'package main\n\nimport (\n\t"net/http"\n\t"os"\n\t"path/filepath"\n\n\t"gorm.io/gorm"\n)\n\ntype Upload struct {\n\tgorm.Model\n\tName string\n}\n\nfunc (upload *Upload) remove() { os.Remove("uploads/" + upload.Name) }\n',
      vulnerable: 'func add(db *gorm.DB, r *http.Request) { db.Create(&Upload{Name: r.FormValue("name")}) }',
      safe: 'func add(db *gorm.DB, r *http.Request) { db.Create(&Upload{Name: filepath.Base(r.FormValue("name"))}) }',
    },
  ],
};
