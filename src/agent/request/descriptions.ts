import { posix } from "node:path";
import type { RequestedName } from "./names";
import type { Phrase } from "./phrases";
import { isProse, type RequestedPlace, type Places, spokenName } from "./places";
import {
  EXTENT_WORDS,
  FOLDER_NOUNS,
  isOrdinary,
  KIND_NOUNS,
  partsOf,
  PLACE_NOUNS,
  PROJECT_NOUNS,
  PROSE_NOUNS,
  singular,
  stemsOf,
} from "./vocabulary";

/** What a phrase calls by its place in the editor, and not by a name. */
export type Pointer = "selection" | "file" | "openFile" | "folder" | "project";

const SELECTION = /^(selected|highlighted) (code|text|lines?|part|function|method|class)$/;
const OPEN_WORDS = new Set(["open", "current", "active"]);

export function pointerOf({ determiner, nouns, role }: Phrase): Pointer | undefined {
  const isOpen = nouns.some((noun) => OPEN_WORDS.has(noun));
  const [noun = "", ...others] = nouns.filter((word) => !EXTENT_WORDS.has(word) && !OPEN_WORDS.has(word));
  if (SELECTION.test([noun, ...others].join(" "))) return "selection";
  const isProject = PROJECT_NOUNS.has(nouns.findLast((word) => !FOLDER_NOUNS.has(word)) ?? "");
  const isAllFiles = determiner === "all" && others.length === 0 && ["", "files", "code"].includes(noun);
  if ((role === "object" || role === "topic") && (isProject || isAllFiles)) return "project";
  if (others.length > 0 || (role === "aside" && determiner !== "this")) return undefined;
  if (noun === "selection") return "selection";
  if (noun === "file") return isOpen ? "openFile" : "file";
  return FOLDER_NOUNS.has(noun) && (isOpen || determiner === "this") ? "folder" : undefined;
}

/** The places that a phrase such as "the deploy skill" describes. Nothing, when it describes no file or folder. */
export function describedBy(phrase: Phrase, places: Places): RequestedName | undefined {
  const { at, determiner, role } = phrase;
  const pointsAtEditor = determiner === "this" || determiner === "these" || phrase.followsPointer;
  const isWholeProject = pointerOf(phrase) === "project" && phrase.nouns.some((noun) => EXTENT_WORDS.has(noun));
  if (pointsAtEditor || isWholeProject || phrase.isInsideName) return undefined;

  const kindAt = phrase.nouns.findLastIndex((noun, index) => index > 0 && KIND_NOUNS.has(noun));
  const nouns = phrase.nouns.slice(0, kindAt < 0 ? undefined : kindAt + 1).filter((noun) => !EXTENT_WORDS.has(noun));
  const hasKind = kindAt > 0 && nouns.length > 1;
  const fits = hasKind ? fitsKind : fitsWithoutKind;
  const matches = closest(
    places.calledBy(nouns).filter((place) => fits(place, nouns, phrase)),
    nouns,
  );
  const name = { at, words: nouns.join(" "), form: "description", matches } as const;
  if (matches.length > 0) return { ...name, isInPassing: role === "aside" };

  const [ownWord = "", kind = ""] = nouns.slice(-2);
  const isDefinite = role === "object" || (role !== "aside" && determiner !== undefined);
  const namesAPlace = PLACE_NOUNS.has(kind) && kindAt === phrase.nouns.length - 1 && !isOrdinary(ownWord);
  return isDefinite && namesAPlace && !pointerOf(phrase) ? { ...name, isInPassing: true } : undefined;
}

/** `nouns` ends with the kind: "upload handler", "auth folder". */
function fitsKind(place: RequestedPlace, nouns: string[], { determiner }: Phrase): boolean {
  const kind = nouns.at(-1) ?? "";
  if ((FOLDER_NOUNS.has(kind) || PROJECT_NOUNS.has(kind)) && !place.isFolder) return false;
  if (PROSE_NOUNS.has(kind) && !isProse(place.path)) return false;
  const name = stemsOf(spokenName(place));
  const said = nouns.map(singular);
  // "the report script" is a script, but "report code smells" and "the error handling code" name nothing.
  const isDistinctive = (word: string, index: number) =>
    !isOrdinary(word) || ((determiner !== undefined || FOLDER_NOUNS.has(kind)) && index === said.length - 2);
  return said.slice(0, -1).some((word, index) => name.includes(word) && isDistinctive(word, index));
}

function fitsWithoutKind(place: RequestedPlace, nouns: string[], phrase: Phrase): boolean {
  const { determiner, role } = phrase;
  const [word = "", ...otherWords] = partsOf(spokenName(place));
  if (otherWords.length > 0) return true;
  const path = stemsOf(place.path);
  if (role === "aside" || role === "instruction" || !nouns.every((noun) => path.includes(singular(noun)))) return false;
  if (!place.isFolder) return determiner !== undefined && !isOrdinary(word);
  // "the prompt" is one prompt, and not the folder "prompts".
  if (!nouns.some((noun) => noun === word || singular(noun) === word)) return false;
  const isKind = KIND_NOUNS.has(word) && !pointerOf(phrase);
  return !isOrdinary(word) || isKind || (place.path === word && role === "object" && determiner !== undefined);
}

/** The one at that very path, else those with the most words in common with the phrase, then the preferred kind, then the shortest paths. */
function closest(places: readonly RequestedPlace[], nouns: string[]): RequestedPlace[] {
  const said = new Set(nouns.map(singular));
  const atTop = places.find(({ path }) => path === nouns.join("/"));
  if (atTop) return [atTop];
  const scored = places.map((place) => {
    const words = stemsOf(place.path);
    const shared = new Set(words.filter((word) => said.has(word))).size;
    return { place, score: shared + preferenceFor(place) - (words.length - shared) / 100 };
  });
  const best = scored.reduce((most, { score }) => Math.max(most, score), -Infinity);
  return scored.filter(({ score }) => score === best).map(({ place }) => place);
}

/** "The auth code" is auth.js before auth/, and that before auth/index.js. A skill, though, is its SKILL.md. */
function preferenceFor(place: RequestedPlace): number {
  if (place.isFolder) return 0.25;
  const hasOwnName = posix.basename(place.path).startsWith(spokenName(place));
  return hasOwnName || isProse(place.path) ? 0.5 : 0;
}
