import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const BRANCHES = ["main", "other"];

const FILES = 500;
const FLAWS_IN_A_FILE = 10;

/** It is on no other branch, so only a new analysis shows its findings. */
export function ownFileOf(branch: string): string {
  return `src/z-${branch}.js`;
}

/** Two branches with 5,000 injections each. Every file differs: its lines are moved, and one flaw is another. */
export function writeBranches(folder: string): void {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgSign=false"];
  const git = (...args: string[]) => execFileSync("git", [...identity, ...args], { cwd: folder });
  mkdirSync(folder);
  git("init", "--quiet");
  for (const branch of BRANCHES) {
    git("checkout", "--quiet", "-b", branch);
    rmSync(join(folder, "src"), { recursive: true, force: true });
    mkdirSync(join(folder, "src"));
    for (let file = 1; file < FILES; file += 1)
      writeFileSync(join(folder, `src/routes${file}.js`), routes(file, branch));
    writeFileSync(join(folder, ownFileOf(branch)), routes(0, branch));
    git("add", "--all");
    git("commit", "--quiet", "--message", branch);
  }
  git("checkout", "--quiet", BRANCHES[0]);
}

function routes(file: number, branch: string): string {
  const route = (number: number) => `router.get("/items${file}/${number}", async (req, res) => {
  const name = req.query.name;
  const { rows } = await pool.query("SELECT * FROM ${number === file % FLAWS_IN_A_FILE ? branch : "t"}${number} WHERE name = '" + name + "'");
  res.json(rows);
});
`;
  const heading = `// The routes of ${branch}.\n`.repeat(1 + BRANCHES.indexOf(branch));
  const imports = 'const router = require("express").Router();\nconst pool = new (require("pg").Pool)();\n';
  return [heading + imports, ...Array.from({ length: FLAWS_IN_A_FILE }, (_, number) => route(number))].join("\n");
}
