import { join } from "node:path";
import { isSecretsFile, maskText } from "../core/secrets";
import { shorten } from "../core/text";
import { UnreadableFileError } from "./decode";
import { foldersUpward } from "./foldersUpward";
import type { Entry, Workspace } from "./workspace";

const MAX_GUIDE_BYTES = 64 * 1024;
const MAX_GUIDE_CHARACTERS = 4_000;

const PLACES = [
  "validate.md",
  ".claude/commands/validate.md",
  ".cursor/prompts/validate.md",
  ".github/prompts/validate.md",
  ".github/prompts/validate.prompt.md",
  ".opencode/commands/validate.md",
];

export interface ValidateGuide {
  path: string;
  /** Masked and capped, ready for a prompt. Empty when the file could not be used. */
  text: string;
  /** For the report's coverage, when some or all of it was left out. */
  note?: string;
}

/** The nearest validate.md, from a file's folder (or from a folder itself) up to its workspace folder. */
export async function findValidateGuide(workspace: Workspace, from: Entry): Promise<ValidateGuide | undefined> {
  for (const folder of foldersUpward(from)) {
    for (const place of PLACES) {
      const file = await workspace.find(join(folder, place));
      if (file?.kind === "file" && !isSecretsFile(file.path)) return readGuide(workspace, file);
    }
  }
  return undefined;
}

/** For a file's text and for a call's `validateContext` alike. */
export async function validateGuideFromText(path: string, text: string): Promise<ValidateGuide> {
  // Masking comes first, because a secret that is cut in half is no longer recognised. Commands hold bare values.
  const masked = (await maskText(text, "validate.yml")).trim();
  if (masked.length <= MAX_GUIDE_CHARACTERS) return { path, text: masked };
  const note = `Only the first ${MAX_GUIDE_CHARACTERS.toLocaleString("en-US")} characters of ${path} were used.`;
  return { path, text: shorten(masked, MAX_GUIDE_CHARACTERS), note };
}

async function readGuide(workspace: Workspace, file: Entry): Promise<ValidateGuide> {
  const unused = (reason: string) => ({ path: file.path, text: "", note: `${reason} It was not used.` });
  try {
    const { text } = await workspace.read(file);
    if (Buffer.byteLength(text) > MAX_GUIDE_BYTES) return unused(`${file.path} is larger than 64 KiB.`);
    return await validateGuideFromText(file.path, text);
  } catch (error) {
    if (error instanceof UnreadableFileError) return unused(error.message);
    throw error;
  }
}
