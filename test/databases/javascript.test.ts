import { createRequire } from "node:module";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { checkDriver, CREATE, DUMP, places, RESET, USERS } from "./cases";

const requireDriver = createRequire(join(places.drivers, "package.json"));
const postgres = JSON.stringify({ host: places.postgres, port: 5432, user: "assay", database: "postgres" });
const mysql = JSON.stringify({ socketPath: join(places.mysql, "socket"), user: "root", database: "assay" });
const MYSQL_REFUSES = ["key", "questionMark"];

const withCallback = (method) =>
  `new Promise((resolve, reject) => «db.${method}(QUERY, (error, rows) => (error ? reject(error) : resolve(rows)))»)`;

const DRIVERS = {
  pg: { open: `new (require("pg").Pool)(${postgres})`, rows: "(await «db.query(QUERY)»).rows" },
  "mysql2, query": {
    open: `require("mysql2").createConnection(${mysql})`,
    rows: withCallback("query"),
    refuses: MYSQL_REFUSES,
  },
  "mysql2, execute": {
    open: `require("mysql2/promise").createPool(${mysql})`,
    rows: "(await «db.execute(QUERY)»)[0]",
    refuses: MYSQL_REFUSES,
  },
  mysql: { open: `require("mysql").createPool(${mysql})`, rows: withCallback("query"), refuses: MYSQL_REFUSES },
  "mariadb, query": {
    open: `await require("mariadb").createConnection(${mysql})`,
    rows: "await «db.query(QUERY)»",
    refuses: MYSQL_REFUSES,
  },
  "mariadb, execute": {
    open: `await require("mariadb").createConnection(${mysql})`,
    rows: "await «db.execute(QUERY)»",
    refuses: MYSQL_REFUSES,
  },
  sqlite3: {
    open: 'new (require("sqlite3").verbose().Database)(":memory:")',
    rows: withCallback("all"),
    refuses: ["key"],
  },
  sqlite: {
    open: 'await require("sqlite").open({ filename: ":memory:", driver: require("sqlite3").Database })',
    rows: "await «db.all(QUERY)»",
    refuses: ["key"],
  },
};

const STYLES = [
  (sql) => `\`${sql.replaceAll("@", "${req.body.value}")}\``,
  (sql) => `"${sql.replaceAll("@", '" + req.body.value + "')}"`,
];

const AsyncFunction: any = (async () => {}).constructor;
const valuesOf = (rows) => (Array.isArray(rows) ? rows.map(Object.values) : []);

async function runProgram({ text, inputs }) {
  const module: any = {};
  await new AsyncFunction("require", "module", text)(requireDriver, module);
  const { db, run, handle } = module.exports;
  try {
    await run(CREATE);
    const outcomes = [];
    for (const value of inputs) {
      if (!isDeepStrictEqual(outcomes.at(-1)?.table, USERS)) for (const sql of RESET) await run(sql);
      const outcome = await handle({ body: { value } }).then(
        (rows) => ({ rows: valuesOf(rows) }),
        (error) => ({ rows: [], failed: String(error) }),
      );
      outcomes.push({ ...outcome, table: valuesOf(await run(DUMP)) });
    }
    return outcomes;
  } finally {
    await (db.end ?? db.close).call(db);
  }
}

for (const [name, { open, rows, refuses }] of Object.entries<any>(DRIVERS)) {
  describe(`SQL fixes in JavaScript, with ${name}`, () => {
    checkDriver({
      path: "a.js",
      styles: STYLES,
      refuses,
      program: (sql, style) => `const db = ${open};
const run = async (sql) => ${rows.replace(/[«»]/g, "").replace("QUERY", "sql")};
const handle = async (req) => ${rows.split("QUERY").join(style(sql))};
module.exports = { db, run, handle };`,
      async run(programs) {
        const outcomes = [];
        for (const program of programs) outcomes.push(await runProgram(program));
        return outcomes;
      },
    });
  });
}
