import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** On PATH, or where its installers put it: an editor started from a launcher may have a shorter PATH. */
export function findOllama(env = process.env): string | undefined {
  const installedIn = {
    darwin: ["/Applications/Ollama.app/Contents/Resources", "/opt/homebrew/bin", "/usr/local/bin"],
    win32: [join(env.LOCALAPPDATA ?? "", "Programs", "Ollama")],
  }[process.platform as string];
  const folders = [...(env.PATH ?? "").split(delimiter), ...(installedIn ?? [])];
  const name = process.platform === "win32" ? "ollama.exe" : "ollama";
  // A relative folder would let the open project supply the program.
  return folders
    .filter(isAbsolute)
    .map((folder) => join(folder, name))
    .find(existsSync);
}
