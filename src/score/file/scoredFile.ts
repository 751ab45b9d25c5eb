import type { Document } from "../../core/document";
import { findSecrets, type Secret } from "../../core/secrets";
import { MaskedView } from "../../workspace/maskedView";
import type { Entry, Workspace } from "../../workspace/workspace";
import type { ScoredFormat, ScoreMode } from "../modes";
import { identify } from "./formats";
import { type Field, type FrontMatter, readFrontMatter } from "./frontMatter";
import { isEnglish } from "./language";
import { type FollowedLink, followFileLinks } from "./links";
import { type Markdown, readMarkdown } from "./markdown";
import { type BodySection, sectionsOf } from "./sections";
import { countWords } from "./spans";

export type Metadata = Record<string, string | string[]>;

/** All that the checks know of a file. They do no I/O of their own. */
export interface ScoredFile extends Markdown {
  document: Document;
  /** The only version that may be quoted or sent to a model. */
  masked: Document;
  secrets: Secret[];
  mode: ScoreMode;
  format: ScoredFormat;
  /** As the host sees it, which may reach above the workspace. Never shown. */
  pathSegments: string[];
  isOnDisk: boolean;
  frontMatter?: FrontMatter;
  sections: BodySection[];
  followedLinks: FollowedLink[];
  wordCount: number;
  isEnglish: boolean;
  hasEnglishDescription: boolean;
  metadata: Metadata;
}

export interface ScoredSource {
  document: Document;
  /** Absent for inline text. */
  entry?: Entry;
  mode?: ScoreMode;
  metadata?: Metadata;
  /** A selection is a text of its own, and need not follow the format of its file. */
  isSelection?: boolean;
}

export async function readScoredFile(
  origin: ScoredSource,
  workspace: Workspace,
  view = new MaskedView(),
): Promise<ScoredFile> {
  const { document, entry, metadata = {}, isSelection } = origin;
  const hostPath = (entry?.absolutePath ?? document.path).replaceAll("\\", "/");
  const found = readFrontMatter(document.text);
  const [wholeFormat, mode] = identify(hostPath, found, origin.mode);
  const format = isSelection && !found ? "plain" : wholeFormat;
  // Where no host expects front matter, a text may simply begin with a rule.
  const frontMatter = found?.fields.size || (format !== "plain" && format !== "plan") ? found : undefined;
  const markdown = readMarkdown(document, frontMatter);
  const secrets = await findSecrets(document.text, document.path);
  const description = textOfField({ frontMatter }, "description");
  return {
    ...markdown,
    document,
    masked: await view.of(document, secrets),
    secrets,
    mode,
    format,
    pathSegments: hostPath.split("/"),
    isOnDisk: entry !== undefined,
    frontMatter,
    sections: sectionsOf(markdown),
    followedLinks: entry ? await followFileLinks(markdown, entry, format === "skill", workspace) : [],
    wordCount: countWords(markdown.body),
    isEnglish: await isEnglish(`${markdown.ownWords} ${description}`),
    hasEnglishDescription: await isEnglish(description),
    metadata,
  };
}

export function fieldOf(file: Pick<ScoredFile, "frontMatter">, key: string): Field | undefined {
  return file.frontMatter?.fields.get(key);
}

/** Empty when the key is absent or holds something other than text. */
export function textOfField(file: Pick<ScoredFile, "frontMatter">, key: string): string {
  const value = fieldOf(file, key)?.value;
  return typeof value === "string" ? value.trim() : "";
}
