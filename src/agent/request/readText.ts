import type { Workspace } from "../../workspace/workspace";
import { changesIn } from "./changesIn";
import { describedBy, type Pointer, pointerOf } from "./descriptions";
import type { Mention } from "./mention";
import { type RequestedName, namesIn } from "./names";
import { phrasesIn } from "./phrases";
import type { Places } from "./places";
import { isRevision } from "./revisions";
import { JOB_VERBS, POINTERS } from "./vocabulary";
import { type Word, wordsOf } from "./words";

/** What the text of a request says that it is about, before any of it is weighed. */
export interface Clues {
  /** Its prose. The verb comes first, when it has one. */
  words: Word[];
  pasted: Mention[];
  changes?: string;
  /** In the order of the text. */
  names: RequestedName[];
  pointers: { pointer: Pointer; at: number }[];
  /** It says "this" or "here" somewhere. */
  pointsAtEditor: boolean;
}

const CODE_BLOCK = /^[ \t]*(`{3,})[ \t]*(\w*).*\n([^]*?)\n[ \t]*\1/gm;
const EXTENSIONS = new Map(
  Object.entries({ python: "py", javascript: "js", typescript: "ts", ruby: "rb", csharp: "cs" }),
);
const OPENING_VERB = new RegExp(
  String.raw`^\s*(?:(?:please|can you|could you)\s+)*(${[...JOB_VERBS].join("|")})(?=\s|$)`,
  "i",
);
// The editor's own variables, which mean what the plain words do.
const VARIABLE_MARK = /#(?=(?:selection|changes|codebase)\b(?![.:/]))/g;

/** `command` is the slash command's name, which serves as the verb. */
export async function readText(
  text: string,
  command: string | undefined,
  { workspace, places, signal }: { workspace: Workspace; places: Places; signal: AbortSignal },
): Promise<Clues> {
  const pasted = Array.from(text.matchAll(CODE_BLOCK), ([, , language = "", code = ""]): Mention => {
    const filename = language ? `snippet.${EXTENSIONS.get(language) ?? language}` : "snippet";
    return { subject: { text: code, filename }, by: "pasted" };
  });
  const prose = text.replace(CODE_BLOCK, " ").replace(VARIABLE_MARK, "");
  const [opening = "", ownVerb] = (command ? undefined : OPENING_VERB.exec(prose)) ?? [];
  const verb = command ?? ownVerb?.toLowerCase() ?? "";
  const object = prose.slice(opening.length);

  const lookups = {
    isRevision: (word: string) => isRevision(word, workspace, signal),
    isPlace: async (word: string) => word !== "" && (await places.named(word)).length > 0,
  };
  const change = pasted.length === 0 ? await changesIn(object, JOB_VERBS.has(verb), lookups) : undefined;
  const rest = (change?.rest ?? object).trim();
  const isPathWithSpaces = /\s/.test(rest) && (await places.at(rest)) !== undefined;
  const words = wordsOf(`${verb} ${isPathWithSpaces ? `"${rest}"` : rest}`);

  const spelled = await namesIn(words, places);
  const isName = (at: number) => words[at]?.mark !== undefined || spelled.some((name) => name.at === at);
  const described: RequestedName[] = [];
  const pointers: Clues["pointers"] = [];
  for (const phrase of phrasesIn(words, isName)) {
    const name = describedBy(phrase, places);
    const pointer = phrase.isInsideName ? undefined : pointerOf(phrase);
    if (name) described.push(name);
    else if (pointer) pointers.push({ pointer, at: phrase.at });
  }
  const names = [...spelled, ...described].sort((a, b) => a.at - b.at);
  const pointsAtEditor = words.some(({ lower }) => POINTERS.has(lower));
  return { words, pasted, changes: change?.changes, names, pointers, pointsAtEditor };
}
