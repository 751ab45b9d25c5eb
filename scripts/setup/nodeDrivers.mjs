import fs from "node:fs";
import path from "node:path";
import { repositoryFolder, toolsFolder } from "./folders.mjs";
import { say } from "./messages.mjs";
import { npmCommand, runStep } from "./processes.mjs";

/** Installs the database drivers for Node.js apart from the project's own packages, as one must be compiled. */
export async function ensureNodeDrivers() {
  const source = path.join(repositoryFolder, "test", "databases", "drivers");
  const folder = path.join(toolsFolder, "node-drivers");
  const marker = path.join(folder, ".installed");
  const lock = fs.readFileSync(path.join(source, "package-lock.json"), "utf8");
  if (fs.existsSync(marker) && fs.readFileSync(marker, "utf8") === lock) return folder;

  say(`Installing the database drivers for Node.js into ${folder}`);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(source, folder, { recursive: true });
  const install = npmCommand(
    "ci",
    "--prefix",
    folder,
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  );
  await runStep("Installing the database drivers", ...install, { cwd: folder });
  await compileSqlite(path.join(folder, "node_modules"));
  fs.writeFileSync(marker, lock);
  return folder;
}

function compileSqlite(modules) {
  const nodeFolder = path.resolve(fs.realpathSync(process.execPath), "..", "..");
  const hasHeaders = fs.existsSync(path.join(nodeFolder, "include", "node", "node_api.h"));
  const gyp = [path.join(modules, "node-gyp", "bin", "node-gyp.js"), "rebuild", "--jobs=2", "--loglevel=error"];
  return runStep("Compiling sqlite3", process.execPath, [...gyp, ...(hasHeaders ? [`--nodedir=${nodeFolder}`] : [])], {
    cwd: path.join(modules, "sqlite3"),
    // Optimising would take several times as long.
    env: { ...process.env, CFLAGS: "-O0 -w", CXXFLAGS: "-O0 -w" },
    stdio: ["ignore", "ignore", 2],
  });
}
