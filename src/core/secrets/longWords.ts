import type { Span } from "../document";

const MIN_LENGTH = 32;
const IS_IN_WORD = Array.from({ length: 128 }, (_, code) => /[\w+/-]/.test(String.fromCharCode(code)));

/**
 * The runs of characters that are long enough to be a token or base64. It looks at the far end of each possible run
 * first, and so skips most of an ordinary text, which a regular expression cannot.
 */
export function longWords(text: string): Span[] {
  const isInWord = (position: number): boolean => {
    const code = text.charCodeAt(position);
    return code < IS_IN_WORD.length && IS_IN_WORD[code] === true;
  };
  const words: Span[] = [];
  for (let start = 0; start + MIN_LENGTH <= text.length;) {
    let position = start + MIN_LENGTH - 1;
    while (position >= start && isInWord(position)) position--;
    if (position < start) {
      position = start + MIN_LENGTH;
      while (position < text.length && isInWord(position)) position++;
      words.push({ start, end: position });
    }
    start = position + 1;
  }
  return words;
}
