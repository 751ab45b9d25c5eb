import { escapeMarkdown } from "../../core/markdown";
import { inlineCode, oneLine } from "../../core/text";
import { plain } from "./text";

const WORD_JOINER = "&#8288;";

/**
 * Text that stays text in a comment on GitHub or GitLab. They find mentions and references after rendering, where no
 * backslash stops them, and GitLab obeys a line that starts with a slash.
 */
export function commentText(text: string): string {
  return escapeMarkdown(plain(oneLine(text)))
    .replace(/\\[@#!](?=\w)/g, `$&${WORD_JOINER}`)
    .replace(/^\//, "\\/");
}

export function codeSpan(text: string): string {
  return inlineCode(plain(oneLine(text)));
}
