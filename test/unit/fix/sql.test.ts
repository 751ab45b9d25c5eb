import assert from "node:assert/strict";
import { checkFixes, fixMarked } from "../../support/mechanicalFix";

const PG = 'const { Pool } = require("pg");\nconst db = new Pool();';
const MYSQL = 'import mysql from "mysql2";\nconst db = mysql.createPool(settings);';
const SQLITE = 'import sqlite3\nfrom flask import request\ndb = sqlite3.connect("a.db")';
const PSYCOPG = "import psycopg2\ndb = psycopg2.connect(address).cursor()";

const NOT_THE_DRIVER = /known driver/;
const UNQUOTED = /without quotes/;
const NO_OPERAND = /not simply compared/;
const PREPARED = /already be escaped/;
const CHANGES = /may change before/;

const script = (sql) => `«db.query(\`${sql}\`)»`;
const python = (sql) => `«db.execute(f"${sql}")»`;

describe("bound parameters", () => {
  describe("keep the text that stood between the quotes, in JavaScript", () => {
    checkFixes(89, "a.js", MYSQL, {
      "so that JSON's 0 is no number": [
        script("SELECT * FROM t WHERE password = '${req.body.password}'"),
        'db.query("SELECT * FROM t WHERE password = ?", [String(req.body.password)])',
      ],
      "by a sum where it was one, with a callback last": [
        `«db.query("DELETE FROM t WHERE id = '" + (a || "x") + "'", function () {})»`,
        'db.query("DELETE FROM t WHERE id = ?", ["" + (a || "x")], function () {})',
      ],
      "with LIKE's wildcards": [
        script("SELECT * FROM t WHERE a LIKE '%${a.trim()}%'"),
        'db.query("SELECT * FROM t WHERE a LIKE ?", [`%${a.trim()}%`])',
      ],
      "with no second conversion": [
        script("SELECT 1 WHERE a = '${String(a)}'"),
        'db.query("SELECT 1 WHERE a = ?", [String(a)])',
      ],
      "unless String is something else": [
        `const { String } = types;\n${script("SELECT 1 WHERE a = '${a}'")}`,
        /another meaning/,
      ],
    });
    checkFixes(89, "a.js", PG, {
      "numbered, and apart from the words beside them": [
        script("SELECT * FROM t\n WHERE a LIKE'${a}'AND b>'${b}'"),
        "db.query(`SELECT * FROM t\n WHERE a LIKE $1 AND b>$2`, [String(a), String(b)])",
      ],
    });
  });

  describe("keep the text that stood between the quotes, in Python", () => {
    checkFixes(89, "a.py", SQLITE, {
      "so that a UUID is no object": [
        `import uuid\n${python("SELECT * FROM t WHERE a = '{uuid.uuid4()}'")}`,
        'import uuid\ndb.execute("SELECT * FROM t WHERE a = ?", (f"{uuid.uuid4()}",))',
      ],
      "from str.format, by position or name": [
        `«db.execute("UPDATE t SET a = '{a}' WHERE b = '{0}'".format(request.args["b"], a=x))»`,
        'db.execute("UPDATE t SET a = ? WHERE b = ?", (f"{x}", format(request.args["b"])))',
      ],
      "from the percent operator": [
        `«db.execute("INSERT INTO t (a, b) VALUES ('%s', '%d')" % (a, b))»`,
        'db.execute("INSERT INTO t (a, b) VALUES (?, ?)", (str(a), "%d" % b))',
      ],
      "unless it has a format of its own": [python("SELECT 1 WHERE a = '{a:.2f}'"), /not known/],
      "unless one value fills two slots": [
        `«db.execute("SELECT 1 WHERE a = '{0}' OR b = '{0}'".format(a))»`,
        /not known/,
      ],
    });
    checkFixes(89, "a.py", PSYCOPG, {
      "with the query's own percent signs doubled": [
        `«db.execute("SELECT * FROM t WHERE a LIKE 'x%%' AND b = '%s'" % b)»`,
        `db.execute("SELECT * FROM t WHERE a LIKE 'x%%' AND b = %s", ("%s" % b,))`,
      ],
    });
  });

  describe("stand only for a whole operand of a statement on rows", () => {
    const refusals = {
      "DELETE FROM t WHERE a NOT IN ('${list}')": NO_OPERAND,
      "INSERT INTO t (a, b) VALUES ('${both}')": NO_OPERAND,
      "INSERT INTO t VALUES ('${all}')": NO_OPERAND,
      "INSERT INTO t VALUES (${ids})": UNQUOTED,
      "SELECT * FROM (VALUES ('${a}', 1)) v": NO_OPERAND,
      "SELECT * FROM ${table}": UNQUOTED,
      'SELECT * FROM t WHERE "${column}" = 1': UNQUOTED,
      "SELECT * FROM t WHERE a = '${a}' ORDER BY ${column}": UNQUOTED,
      "SELECT * FROM t LIMIT ${req.query.n}": UNQUOTED,
      "SELECT a FROM t GROUP BY a HAVING count(*) >= ${req.query.n}": UNQUOTED,
      "SELECT * FROM t WHERE a > timestamptz '${d}'": NO_OPERAND,
      "SELECT * FROM t WHERE a > now() - interval '${n} days'": NO_OPERAND,
      "SELECT * FROM t WHERE a = b->>'${path}'": NO_OPERAND,
      "SELECT * FROM t WHERE a = E'${a}'": NO_OPERAND,
      "SELECT * FROM t WHERE a = '${a}' 'b'": NO_OPERAND,
      "SELECT a = '${a}' FROM t GROUP BY a = '${a}'": NO_OPERAND,
      "INSERT INTO t VALUES (1, 2) ON CONFLICT (a) WHERE b = '${b}' DO NOTHING": NO_OPERAND,
      "SET search_path TO '${t}'": /only SELECT/,
      "PRAGMA key = '${k}'": /only SELECT/,
      "CREATE VIEW v AS SELECT * FROM t WHERE a = '${a}'": /only SELECT/,
      "DELETE FROM t WHERE a = '${a}'; DELETE FROM u": /more than one/,
      "SELECT 1 -- WHERE a = '${a}'": /comments/,
      "SELECT 1 /* WHERE a = '${a}' */": /comments/,
      "SELECT $$ WHERE a = '${a}' $$": /one database/,
      "SELECT 1 WHERE a = $1 AND b = '${b}'": /has parameters/,
      "SELECT 1 WHERE a = '${a}''${b}'": /escaped quote/,
    };
    const rows = Object.entries(refusals).map(([sql, reason]) => [`not in ${sql}`, [script(sql), reason]]);
    checkFixes(89, "a.js", PG, Object.fromEntries(rows));
    checkFixes(89, "a.js", MYSQL, {
      "not beside a question mark": [script("SELECT 1 WHERE a = 'why?' AND b = '${b}'"), /for a placeholder/],
      "not beside other parameters": ["«db.query(`SELECT 1 WHERE b = '${b}'`, values)»", /parameters already/],
    });
  });

  describe("stand for a value without quotes only if it is a key from the request", () => {
    checkFixes(89, "a.js", PG, {
      "as text for pg": [
        `(req) => { const { id } = req.params; ${script("SELECT * FROM t WHERE t.user_id = ${id}")} }`,
        '(req) => { const { id } = req.params; db.query("SELECT * FROM t WHERE t.user_id = $1", [String(id)]) }',
      ],
      "not a flag": [`(req) => ${script("SELECT * FROM t WHERE paid = ${req.query.paid}")}`, UNQUOTED],
      "not what a caller may have quoted": [`(id) => ${script("SELECT * FROM t WHERE id = ${id}")}`, UNQUOTED],
      "not one that may be NULL": [`(req) => ${script("UPDATE t SET owner_id = ${req.body.owner}")}`, UNQUOTED],
      "not a choice of SQL": [script("UPDATE t SET a = ${x ? `'${x}'` : 'NULL'}"), UNQUOTED],
    });
    checkFixes(89, "a.js", MYSQL, {
      "not for MySQL, which reads a number out of any text": [
        `(req) => ${script("SELECT * FROM t WHERE id = ${req.params.id}")}`,
        UNQUOTED,
      ],
      "not an escaped one": [script("SELECT * FROM t WHERE id = ${db.escape(n)}"), PREPARED],
    });
    checkFixes(89, "a.py", SQLITE, {
      "as an integer in Python": [
        `«db.execute("SELECT * FROM t WHERE id = " + request.args.get("id"))»`,
        'db.execute("SELECT * FROM t WHERE id = ?", (int(request.args.get("id")),))',
      ],
    });
  });

  describe("take no value that was prepared for SQL", () => {
    const query = script("SELECT 1 WHERE a = '${a}'");
    checkFixes(89, "a.js", PG, {
      "by a join": [script(`SELECT 1 WHERE a = '\${list.join("' OR a = '")}'`), PREPARED],
      "by doubling its quotes": [`const a = name.replace(/'/g, "''");\n${query}`, PREPARED],
      "by a function from elsewhere": [`const a = clean(name);\n${query}`, PREPARED],
      "by a function of this file": [
        `const clean = (x) => x.replaceAll("'", "''");\nconst a = clean(b);\n${query}`,
        PREPARED,
      ],
      "on one path only": [`let a = name;\nif (strict) a = clean(a);\n${query}`, PREPARED],
      "by a caller": [`function find(b, a) { ${query} }\nfind(1, clean(name));`, PREPARED],
      "in every field": [`for (const k in body) body[k] = clean(body[k]);\nconst a = body.a;\n${query}`, PREPARED],
      "in a list": [`names.map(clean).forEach((a) => ${query});`, PREPARED],
      "in a field": [`req.body.a = clean(req.body.a);\n${script("SELECT 1 WHERE a = '${req.body.a}'")}`, PREPARED],
      "in a field that is then taken out": [
        `req.body.a = clean(req.body.a);\nconst { a } = req.body;\n${query}`,
        PREPARED,
      ],
    });
    checkFixes(89, "a.py", SQLITE, {
      "by a method's caller": [
        `class A:\n  def find(self, a):\n    ${python("SELECT 1 WHERE a = '{a}'")}\nA().find(clean(name))`,
        PREPARED,
      ],
    });

    it("by another file on the finding's trace", async () => {
      const through = (quote) => ({ cwe: 89, trace: [{ path: "b.js", quote }] });
      const code = `${PG}\nexports.find = (a) => ${query}`;
      assert.match((await fixMarked(through("find(escapeSql(name))"), "a.js", code)).refusal, PREPARED);
      assert.ok((await fixMarked(through("find(name)"), "a.js", code)).text);
    });
  });

  describe("follow a variable that holds the query", () => {
    const build = "const sql = `SELECT 1 WHERE a = '${a}'`;";
    checkFixes(89, "a.js", PG, {
      "into a block": [
        `${build}\nlog();\ntry { «db.query(sql)» } catch {}`,
        'const sql = "SELECT 1 WHERE a = $1";\nlog();\ntry { db.query(sql, [String(a)]) } catch {}',
      ],
      "not if a value changes": [`${build}\na = b;\n«db.query(sql)»`, CHANGES],
      "not if a call may change it": [
        `let a = b;\nconst next = () => (a = c);\n${build}\nnext();\n«db.query(sql)»`,
        CHANGES,
      ],
      "not into a loop": [`${build}\nwhile (more) { «db.query(sql)»; a = b; }`, CHANGES],
      "not into a callback": [`${build}\nlater(() => «db.query(sql)»);`, CHANGES],
      "not where its name means another": [`${build}\n{ «db.query(sql)»; let a; }`, CHANGES],
      "not if it is used again": [`${build}\n«db.query(sql)»;\nreplica.query(sql);`, /other uses/],
      "not if it grows": ["let sql = 'SELECT 1';\nsql += ` WHERE a = '${a}'`;\n«db.query(sql)»", /in steps/],
    });
  });

  describe("need proof of which driver runs the query", () => {
    const offered = {
      "a client from a pool": [
        "a.js",
        `${PG}\nasync function f() { const c = await db.connect(); «c.query(SQL)» }`,
        "$1",
      ],
      "a callback's connection": ["a.js", `${MYSQL}\ndb.getConnection((err, c) => «c.query(SQL)»)`, "?"],
      "one of two drivers": ["a.js", `${PG}\nconst my = require("mysql2").createPool(x);\n«my.query(SQL)»`, "?"],
      "a variable that is set later": [
        "a.js",
        'import pg from "pg";\nlet c = null;\nfunction open() { c = new pg.Client() }\n«c.query(SQL)»',
        "$1",
      ],
      "a field": [
        "a.js",
        'import { Pool as P } from "pg";\nclass A { pool = new P(); f() { «this.pool.query(SQL)» } }',
        "$1",
      ],
      "a declared type": [
        "a.ts",
        'import type { Pool } from "pg";\nclass A { constructor(private db: Pool) {} f() { «this.db.query(SQL)» } }',
        "$1",
      ],
      "a with statement": [
        "a.py",
        "import psycopg as p\nwith p.connect(x) as c, c.cursor() as d:\n  «d.execute(SQL)»",
        "%s",
      ],
      "a function of the file": [
        "a.py",
        "import sqlite3\ndef get():\n  if 'db' not in g:\n    g.db = sqlite3.connect(x)\n  return g.db\n«get().execute(SQL)»",
        "?",
      ],
      "an attribute": [
        "a.py",
        "import pymysql\nclass A:\n  def __init__(self):\n    self.c = pymysql.connect()\n  def f(self):\n    «self.c.cursor().execute(SQL)»",
        "%s",
      ],
    };
    const refused = {
      "Sequelize beside pg": ["a.js", `${PG}\nconst orm = new (require("sequelize"))(x);\n«orm.query(SQL)»`],
      "mssql beside mysql2": ["a.js", `${MYSQL}\nconst sql = require("mssql");\n«sql.query(SQL)»`],
      "SQLAlchemy beside sqlite3": [
        "a.py",
        `${SQLITE}\nfrom sqlalchemy import create_engine\n«create_engine(x).connect().execute(SQL)»`,
      ],
      "a parameter that hides the pool": ["a.js", `${PG}\nfunction f(db) { «db.query(SQL)» }`],
      "a local that hides the connection": ["a.py", `${SQLITE}\ndef f():\n  db = other()\n  «db.execute(SQL)»`],
      "a connection that a function replaces": [
        "a.py",
        `${SQLITE}\ndef f():\n  global db\n  db = other()\n«db.execute(SQL)»`,
      ],
      "either of two drivers": ["a.js", `${PG}\nconst c = big ? db : require("mysql2").createPool(x);\n«c.query(SQL)»`],
      "a method that is replaced": ["a.js", `${PG}\ndb.query = wrap(db);\n«db.query(SQL)»`],
      "a pool from another file": ["a.js", 'require("pg");\nconst db = require("./db");\n«db.query(SQL)»'],
      "a helper that takes only the text": ["a.js", `${PG}\nconst query = (sql) => db.query(sql);\nquery(«SQL»)`],
    };
    const fix = (path, code) => {
      const query = path.endsWith(".py") ? `f"SELECT 1 WHERE a = '{a}'"` : "`SELECT 1 WHERE a = '${a}'`";
      return fixMarked({ cwe: 89 }, path, code.split("SQL)").join(`${query})`).replace("«SQL»", `«${query}»`));
    };
    for (const [title, [path, code, placeholder]] of Object.entries(offered)) {
      it(`found for ${title}`, async () => {
        const { text, refusal } = await fix(path, code);
        assert.ok(text?.includes(`a = ${placeholder}"`), refusal ?? text);
      });
    }
    for (const [title, [path, code]] of Object.entries(refused)) {
      it(`not found for ${title}`, async () => assert.match((await fix(path, code)).refusal, NOT_THE_DRIVER));
    }
  });
});
