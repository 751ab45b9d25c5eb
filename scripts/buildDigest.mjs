import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** Names a build by its code and grammars. The index holds only for the build that wrote it, whatever its version. */
export async function writeBuildDigest(folder) {
  const built = (await readdir(folder, { recursive: true })).filter((name) => /\.(js|wasm)$/.test(name));
  const hash = createHash("sha256");
  for (const name of built.sort()) hash.update(await readFile(join(folder, name)));
  await writeFile(join(folder, "build.txt"), hash.digest("hex"));
}
