import { randomUUID } from "node:crypto";
import { chmod, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { AssayError } from "../core/errors";
import { followLinks } from "../workspace/realPath";

/** For a front end. All or nothing: `write-file-atomic` puts half a file in place when the disk fills up part-way. */
export async function saveBaseline(file: string, text: string): Promise<void> {
  const real = await followLinks(file);
  const draft = `${real}.${randomUUID()}`;
  try {
    await writeFile(draft, text, { flag: "wx", flush: true });
    const earlier = await stat(real).catch(() => undefined);
    if (earlier) await chmod(draft, earlier.mode);
    await rename(draft, real);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    const message = `The baseline file ${basename(file)} cannot be written (${(error as NodeJS.ErrnoException).code}).`;
    throw new AssayError(
      "INVALID_ARGS",
      message,
      "Check that you may write to its folder, and that the disk has room.",
    );
  }
}
