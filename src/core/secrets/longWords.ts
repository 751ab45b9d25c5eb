import type { Span } from "../document";

const MIN_LENGTH = 32;
/** For every code unit, so that no look-up is out of bounds, which is slow. */
const IS_IN_WORD = new Uint8Array(2 ** 16);
for (let code = 0; code < 128; code++) IS_IN_WORD[code] = Number(/[\w+/-]/.test(String.fromCharCode(code)));

/**
 * The runs of characters that are long enough to be a token or base64. It looks at the far end of each possible run
 * first, and so skips most of an ordinary text, which a regular expression cannot.
 */
export function longWords(text: string): Span[] {
  const words: Span[] = [];
  for (let start = 0; start + MIN_LENGTH <= text.length;) {
    let position = start + MIN_LENGTH - 1;
    while (position >= start && IS_IN_WORD[text.charCodeAt(position)] === 1) position--;
    if (position < start) {
      position = start + MIN_LENGTH;
      while (position < text.length && IS_IN_WORD[text.charCodeAt(position)] === 1) position++;
      words.push({ start, end: position });
    }
    start = position + 1;
  }
  return words;
}
