import { posix } from "node:path";
import type { Document } from "../core/document";
import { csharp } from "./csharp";
import { go } from "./go";
import { java } from "./java";
import { javascript } from "./javascript";
import { php } from "./php";
import { python } from "./python";
import { ruby } from "./ruby";
import type { FrontEnd } from "./language";

export const FRONT_ENDS = { javascript, python, java, go, csharp, php, ruby } satisfies Record<string, FrontEnd>;

/** `javascript` includes TypeScript and JSX. */
export type Language = keyof typeof FRONT_ENDS;

export const LANGUAGES = Object.keys(FRONT_ENDS) as Language[];

export interface Dialect {
  language: Language;
  grammar: string;
}

/** Chooses by extension, or else by the `#!` line. */
export function dialectOf({ extension, text }: Pick<Document, "extension" | "text">): Dialect | undefined {
  const firstLine = /^#!.*/.exec(text)?.[0];
  for (const language of LANGUAGES) {
    const grammar = FRONT_ENDS[language].grammars[extension];
    if (grammar) return { language, grammar };
  }
  for (const language of LANGUAGES) {
    const { interpreter, embedded } = FRONT_ENDS[language];
    if (embedded?.extensions.includes(extension) && embedded.marker.test(text))
      return { language, grammar: embedded.grammar };
    if (firstLine && interpreter?.program.test(firstLine)) return { language, grammar: interpreter.grammar };
  }
  return undefined;
}

export function dialectOfPath(path: string): Dialect | undefined {
  return dialectOf({ extension: posix.extname(path).toLowerCase(), text: "" });
}

/** What the document's grammar is to parse: its code without any markup around it, at the same offsets. */
export function codeOf(document: Document): string {
  const language = dialectOf(document)?.language;
  return (language && FRONT_ENDS[language].codeOf?.(document.text, document.path)) ?? document.text;
}
