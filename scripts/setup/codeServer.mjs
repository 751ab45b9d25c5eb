import fs from "node:fs";
import path from "node:path";
import { installFromCondaForge } from "./conda.mjs";
import { answers, findFreePort, findProgram, runStep, startServer } from "./processes.mjs";
import { editorEnvironment } from "./profile.mjs";

/** The program and first arguments that run code-server. */
export async function ensureCodeServer() {
  const onPath = findProgram("code-server");
  if (onPath) return condaCommand(path.resolve(fs.realpathSync(onPath), "..", "..")) ?? [onPath];
  const prefix = await installFromCondaForge({
    name: "code-server",
    specifications: ["code-server>=4.110"],
    installStep: "Install VS Code from https://code.visualstudio.com/download, then run this again.",
  });
  return condaCommand(prefix) ?? [path.join(prefix, "bin", "code-server")];
}

/** Starts code-server on loopback, in a profile from `prepareProfile`. It ends on `stop`, or with this process. */
export async function startCodeServer({ profile, vsix, env: additions = {}, workspaceTrust = false }) {
  const [program, ...programArgs] = await ensureCodeServer();
  const commonArgs = [...programArgs, ...profile.args, `--config=${path.join(profile.folder, "config.yaml")}`];
  const env = editorEnvironment({
    // code-server keeps its logs and heartbeat here, whatever its flags say.
    XDG_DATA_HOME: path.join(profile.folder, "share"),
    XDG_CACHE_HOME: path.join(profile.folder, "cache"),
    XDG_STATE_HOME: path.join(profile.folder, "state"),
    EXTENSIONS_GALLERY: "{}",
    ...additions,
  });
  if (vsix) {
    const args = [...commonArgs, `--install-extension=${vsix}`, "--force"];
    await runStep("Installing the extension", program, args, { env, stdio: ["ignore", "ignore", 2] });
  }

  const address = `127.0.0.1:${await findFreePort()}`;
  const server = await startServer({
    name: "code-server",
    program,
    args: [
      ...commonArgs,
      `--bind-addr=${address}`,
      "--auth=none",
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-proxy",
      ...(workspaceTrust ? [] : ["--disable-workspace-trust"]),
    ],
    env,
    isReady: () => answers(`http://${address}/healthz`),
    logFile: path.join(profile.folder, "code-server.log"),
  });
  return { ...server, address, urlOf: (folder) => `http://${address}/?folder=${encodeFolder(folder)}` };
}

// conda-forge's wrapper script runs whichever node is on PATH, and splits arguments at spaces.
function condaCommand(prefix) {
  const command = [path.join(prefix, "bin", "node"), path.join(prefix, "share/code-server/out/node/entry.js")];
  return command.every((file) => fs.existsSync(file)) ? command : undefined;
}

function encodeFolder(folder) {
  return folder.split("/").map(encodeURIComponent).join("/");
}
