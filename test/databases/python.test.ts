import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { checkDriver, CREATE, DUMP, places, RESET, USERS } from "./cases";

const socket = join(places.mysql, "socket");
const postgres = `host="${places.postgres}", port=5432, user="assay", dbname="postgres"`;
const mysql = `unix_socket="${socket}", user="root", database="assay", autocommit=True`;

const django = (engine, settings) => ({
  head: `import os
import django
from django.conf import settings
from django.db import connection
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
if not settings.configured:
    settings.configure(DATABASES={"default": ${JSON.stringify({ ENGINE: `django.db.backends.${engine}`, ...settings })}})
    django.setup()`,
  open: "connection",
});

const DRIVERS = {
  sqlite3: { head: "import sqlite3", open: 'sqlite3.connect(":memory:")' },
  aiosqlite: { head: "import aiosqlite", open: 'await aiosqlite.connect(":memory:")', wait: "await " },
  psycopg2: { head: "import psycopg2", open: `psycopg2.connect(${postgres}); db.autocommit = True` },
  psycopg: { head: "import psycopg", open: `psycopg.connect(${postgres}, autocommit=True)` },
  PyMySQL: { head: "import pymysql", open: `pymysql.connect(${mysql})` },
  mysqlclient: { head: "import MySQLdb", open: `MySQLdb.connect(${mysql})` },
  "MySQL Connector": {
    head: "import mysql.connector",
    open: `mysql.connector.connect(${mysql}, ssl_disabled=True)`,
    refuses: ["percent", "questionMark"],
  },
  "Django on SQLite": django("sqlite3", { NAME: ":memory:" }),
  "Django on PostgreSQL": django("postgresql", { HOST: places.postgres, PORT: 5432, USER: "assay", NAME: "postgres" }),
  "Django on MySQL": django("mysql", { HOST: socket, USER: "root", NAME: "assay" }),
};

const eachValue = (sql) => "value, ".repeat(sql.split("@").length - 1);
const STYLES = [
  (sql) => `f"${sql.replaceAll("@", "{value}")}"`,
  (sql) => `"${sql.replaceAll("@", '" + value + "')}"`,
  (sql) => `"${sql.replaceAll("%", "%%").replaceAll("@", "%s")}" % (${eachValue(sql)})`,
  (sql) => `"${sql.replaceAll("@", "{}")}".format(${eachValue(sql)})`,
];

for (const [name, { head, open, wait = "", refuses }] of Object.entries<any>(DRIVERS)) {
  describe(`SQL fixes in Python, with ${name}`, () => {
    const rows = `return list(${wait}cursor.fetchall()) if cursor.description else []`;
    checkDriver({
      path: "a.py",
      styles: STYLES,
      refuses,
      program: (sql, style) => `${head}

async def start():
    global db
    db = ${open}

async def stop():
    ${wait}db.close()

async def run(sql):
    cursor = ${wait}db.cursor()
    ${wait}cursor.execute(sql)
    ${rows}

async def handle(request):
    value = request.json["value"]
    cursor = ${wait}db.cursor()
    ${wait}«cursor.execute(${style(sql)})»
    ${rows}
`,
      run(programs) {
        const input = JSON.stringify({ programs, create: CREATE, reset: RESET, dump: DUMP, users: USERS });
        const options = { input, encoding: "utf8", maxBuffer: 2 ** 26 } as const;
        return JSON.parse(execFileSync(places.python, [join(__dirname, "runPrograms.py")], options));
      },
    });
  });
}
