import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { installFromCondaForge } from "./conda.mjs";
import { toolsFolder } from "./folders.mjs";
import { SetupError } from "./messages.mjs";
import { findProgram, runStep, startServer } from "./processes.mjs";

const pythonDrivers = [
  "aiosqlite",
  "psycopg2",
  "psycopg",
  "pymysql",
  "mysqlclient",
  "mysql-connector-python",
  "django",
];
const installStep = "Install micromamba, then run this again.";
const nobody = 65534;

/** Gets PostgreSQL, MySQL, and a Python that has their drivers. */
export async function ensureDatabasePrograms() {
  if (process.platform === "win32") throw new SetupError("The databases are tested on Unix sockets.");
  // Later versions drop the only login that the `mysql` driver knows.
  const specifications = ["mysql-server=8.3", "python", ...pythonDrivers];
  const prefix = await installFromCondaForge({ name: "databases", specifications, installStep });
  return {
    mysqld: path.join(prefix, "bin", "mysqld"),
    python: path.join(prefix, "bin", "python"),
    postgresFolder: await ensurePostgres(),
  };
}

/** Runs `use` beside two empty servers, which listen only on sockets in the folders that it is given. */
export async function withDatabases({ mysqld, postgresFolder }, use) {
  const [postgres, mysql] = ["postgres", "mysql"].map((name) =>
    fs.mkdtempSync(path.join(os.tmpdir(), `assay-${name}-`)),
  );
  const starts = await Promise.allSettled([startPostgres(postgresFolder, postgres), startMysql(mysqld, mysql)]);
  try {
    const failure = starts.find(({ status }) => status === "rejected");
    if (failure) throw failure.reason;
    return await use({ postgres, mysql });
  } finally {
    await Promise.all(starts.map(({ value }) => value?.stop()));
    for (const folder of [postgres, mysql]) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function ensurePostgres() {
  // Debian keeps the server off PATH.
  const debian = "/usr/lib/postgresql";
  const versions = fs.existsSync(debian) ? fs.readdirSync(debian) : [];
  const installed = findProgram("initdb", ...versions.map((version) => path.join(debian, version, "bin", "initdb")));
  if (installed) return path.dirname(fs.realpathSync(installed));
  return path.join(
    await installFromCondaForge({ name: "postgresql", specifications: ["postgresql"], installStep }),
    "bin",
  );
}

async function startPostgres(programs, folder) {
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: nobody, gid: nobody } : {};
  if (user.uid) fs.chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const data = path.join(folder, "data");
  const initArgs = [
    "--pgdata",
    data,
    "--username=assay",
    "--auth=trust",
    "--encoding=UTF8",
    "--no-locale",
    "--no-sync",
  ];
  await runStep("initdb", path.join(programs, "initdb"), initArgs, { ...options, stdio: ["ignore", "ignore", 2] });
  const address = ["--host", folder, "--port=5432", "--username=assay", "--dbname=postgres"];
  return startServer({
    name: "PostgreSQL",
    program: path.join(programs, "postgres"),
    args: ["-D", data, "-k", folder, "--port=5432", "--listen_addresses=", "--fsync=off"],
    isReady: () => spawnSync(path.join(programs, "pg_isready"), address).status === 0,
    logFile: path.join(toolsFolder, "logs", "postgres.log"),
    ...options,
  });
}

async function startMysql(program, folder) {
  const [socket, firstStatements] = [path.join(folder, "socket"), path.join(folder, "first.sql")];
  const args = [
    "--no-defaults",
    `--datadir=${path.join(folder, "data")}`,
    `--user=${os.userInfo().username}`,
    "--innodb-flush-log-at-trx-commit=0",
    "--innodb-doublewrite=OFF",
    "--skip-log-bin",
    "--default-authentication-plugin=mysql_native_password",
    "--performance-schema=OFF",
    "--log-error-verbosity=1",
  ];
  await runStep("Initialising MySQL", program, [...args, "--initialize-insecure"]);
  fs.writeFileSync(firstStatements, "CREATE DATABASE assay;\n");
  const logFile = path.join(toolsFolder, "logs", "mysql.log");
  return startServer({
    name: "MySQL",
    program,
    args: [...args, `--socket=${socket}`, "--skip-networking", "--mysqlx=OFF", `--init-file=${firstStatements}`],
    isReady: () => fs.existsSync(socket),
    logFile,
  });
}
