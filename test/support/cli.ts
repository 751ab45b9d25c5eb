import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { findFreePort } from "../../scripts/setup/processes.mjs";
import { afterThisTest } from "./cleanup";
import { folderWith } from "./files";

export const CLI = resolve("dist/cli.js");

// Whatever the developer's shell sets here would change where the command connects, or how it prints.
const NOT_INHERITED = /^(OLLAMA_|ASSAY_|GIT_|(NO|FORCE)_COLOR$|(HTTPS?|NO)_PROXY$)/i;

/** Runs the built command to its end. The options are those of `startCli`. */
export async function runCli(args, options: any = {}) {
  const { child, result } = await startCli(args, options);
  child.stdin.end();
  return result;
}

/**
 * Starts the built command in `cwd`. `result` resolves to `{ status, stdout, stderr }`.
 * `ollama` and `env` are as for `cliEnvironment`.
 */
export async function startCli(args, { cwd = folderWith(), ...options }: any = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: await cliEnvironment(options) });
  afterThisTest(() => child.kill("SIGKILL"));
  const result = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
  );
  return { child, result };
}

/**
 * The state and cache folders lie in `home`, by default a new temporary folder.
 * OLLAMA_HOST is the scripted `ollama`, or else a closed port.
 */
export async function cliEnvironment({ ollama, home = folderWith(), env = {} }: any = {}) {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name))),
    HOME: home,
    LOCALAPPDATA: home,
    XDG_STATE_HOME: join(home, "state"),
    XDG_CACHE_HOME: join(home, "cache"),
    OLLAMA_HOST: ollama?.url ?? `127.0.0.1:${await findFreePort()}`,
    ...env,
  };
}
