import type { Framework } from "../framework";
import { SQL_TEXT, STORES_PASSWORD } from "../shared";
import { examplesIn } from "./example";

const SQL = "{database/sql,github.com/jmoiron/sqlx}";
const PGX = "github.com/jackc/pgx{,/v*}{,/pgxpool}";
const BUILDERS =
  "{{xorm.io,github.com/go-xorm}/xorm,github.com/{Masterminds/squirrel,uptrace/bun,go-pg/pg{,/v*},gocraft/dbr{,/v*},gobuffalo/pop{,/v*}}}";
const BEEGO = "github.com/{astaxie/beego,beego/beego/v*/client}/orm";
const MONGO = "go.mongodb.org/mongo-driver{,/v*}";
const MGO = "{gopkg.in/mgo.v2,github.com/globalsign/mgo}";
const FILTERS = `{${MONGO}/mongo.**.{Find*,Update{One,Many},Delete*,ReplaceOne,CountDocuments},${MGO}.**.{Find,Update*,Remove*}}`;
const IS_TEXT = { has: "object", not: true } as const;

const sqlExample = examplesIn("handle(db *sql.DB, r *http.Request)", "database/sql", "net/http");
const mongoExample = examplesIn(
  "handle(users *mongo.Collection, r *http.Request)",
  "go.mongodb.org/mongo-driver/bson",
  "go.mongodb.org/mongo-driver/mongo",
  "net/http",
);

export const databases: Framework = {
  name: "database/sql, sqlx, pgx, query builders and MongoDB",
  // A prepared statement has methods of the same names, which take values.
  aliases: [{ api: `${SQL}.**.{Prepare*,Stmt*,NamedStmt}`, is: "sql.PreparedStatement" }],
  sources: [
    { api: `{${SQL},sql.PreparedStatement,${PGX}}.**.{Scan,StructScan}`, origin: "stored", into: "any" },
    { api: "github.com/jmoiron/sqlx.**.{Get,Select}", origin: "stored", into: 0 },
  ],
  sinks: [
    {
      api: `${SQL}.**.{Query,Queryx,QueryRow,QueryRowx,Exec,MustExec,Prepare,Preparex,PrepareNamed,NamedExec,NamedQuery}`,
      kind: "sql",
    },
    { api: `${SQL}.**.{{*Query*,*Exec,Prepare*}Context,Get,Select}`, kind: "sql", argument: 1 },
    { api: `${SQL}.**.{Get,Select}Context`, kind: "sql", argument: 2 },
    { api: `${PGX}.**.{Query,QueryRow,Exec}`, kind: "sql", argument: 1, when: [{ api: "{context,HttpRequest}.**" }] },
    {
      api: `{${BUILDERS},${BEEGO}}.**.{Raw,NewRaw,SQL,RawQuery,Query,QueryString,Exec,Where,WhereOr,And,Or,Having,OrderBy,OrderExpr,ColumnExpr,GroupBy,Expr}`,
      kind: "sql",
      when: [IS_TEXT],
    },
    { api: "github.com/gocql/gocql.**.Query", kind: "sql" },
    // Any receiver will do when the text is plainly a query.
    ...[0, 1, 2].map((argument) => ({
      api: "**.{*Query*,*Exec*,Prepare*,Raw*,Select*,Get,GetContext,Run}",
      kind: "sql" as const,
      argument,
      when: [{ argument, matches: SQL_TEXT }],
    })),
    { api: "**.{Exec,QueryRow}", kind: "storage", argument: "any", incidental: true, when: STORES_PASSWORD },
    { api: `${MONGO}/mongo.**.InsertOne`, kind: "storage", argument: 1, deep: true },
    { api: FILTERS, kind: "nosql", argument: [0, 1], deep: true, only: "structured" },
    { api: FILTERS, kind: "nosql", argument: [0, 1], when: [{ argument: [0, 1], matches: String.raw`\$where` }] },
    { api: "~$where", kind: "nosql", assigned: true },
    { api: "~$regex", kind: "regex", assigned: true },
    { api: `${MONGO}/bson.UnmarshalExtJSON`, kind: "nosql" },
    { api: `${MONGO}/bson.M.$set`, kind: "model", assigned: true, deep: true, only: "whole" },
    { api: "github.com/{go-redis/redis,redis/go-redis}{,/v*}.**.Eval", kind: "code", argument: [0, 1] },
  ],
  sanitizers: [{ api: `{github.com/lib/pq.Quote*,${PGX}.Identifier.Sanitize}`, for: ["sql"] }],
  behaviours: [
    { api: "github.com/jmoiron/sqlx.**.{Rebind,In,Named}", does: "first" },
    { api: `{${SQL},sql.PreparedStatement,${PGX},${BUILDERS},${BEEGO},${MONGO}/mongo,${MGO}}.**`, does: "nothing" },
  ],
  checks: [
    {
      api: `{${SQL},github.com/jinzhu/gorm,gorm.io/driver/*}.{Open,Connect,MustConnect}`,
      rule: "hardcoded-secret",
      when: [
        { argument: "last", has: "constant" },
        { argument: "last", matches: String.raw`^\w+:[^@/]+@|\bpassword=\S` },
      ],
      secret: { argument: "last" },
    },
  ],
  examples: [
    sqlExample(
      "sql-injection",
      ["fmt"],
      `db.Query(fmt.Sprintf("SELECT * FROM users WHERE name = '%s'", r.FormValue("name")))`,
      'query, _ := db.Prepare(fmt.Sprintf("SELECT * FROM users WHERE name = ? LIMIT %d", 10))\nquery.Query(r.FormValue("name"))',
    ),
    sqlExample(
      "plaintext-password",
      ["golang.org/x/crypto/bcrypt"],
      'db.Exec("INSERT INTO users (password) VALUES (?)", r.FormValue("password"))',
      'hash, _ := bcrypt.GenerateFromPassword([]byte(r.FormValue("password")), 12)\ndb.Exec("INSERT INTO users (password) VALUES (?)", hash)',
    ),
    mongoExample(
      "nosql-injection",
      ["encoding/json"],
      'var login map[string]any\njson.NewDecoder(r.Body).Decode(&login)\nusers.FindOne(r.Context(), bson.M{"name": login["name"]})',
      'var login struct{ Name string }\njson.NewDecoder(r.Body).Decode(&login)\nusers.FindOne(r.Context(), bson.M{"name": login.Name})',
    ),
    mongoExample(
      "regex-injection",
      ["regexp"],
      'users.Find(r.Context(), bson.M{"name": bson.M{"$regex": r.FormValue("q")}})',
      'users.Find(r.Context(), bson.M{"name": bson.M{"$regex": regexp.QuoteMeta(r.FormValue("q"))}})',
    ),
  ],
};
