import { Parser } from "htmlparser2";

export const MARKUP_FILE = /\.(vue|svelte|html?)$/i;

const SCRIPT_TYPE = /^(|module|(text|application)\/(x-)?(java|ecma|type)script|text\/(babel|jsx))$/i;
/** What a server's template puts into a script before the browser sees it. */
const TEMPLATE_TAG = /\{\{[^{}\n]*\}\}|<%[=-][^%\n]*%>|(\{%[^%\n]*%\}|<%[^%\n]*%>)/g;

/** The script blocks of a page or a component, each where it stands, with blanks for all else. */
export function scriptBlocks(markup: string, path: string): string {
  let code = "";
  let blockStart: number | undefined;
  const parser: Parser = new Parser({
    onopentag(tag, { type = "" }) {
      blockStart = tag === "script" && SCRIPT_TYPE.test(type) ? parser.endIndex + 1 : undefined;
    },
    onclosetag(_, isImplied) {
      if (blockStart === undefined) return;
      const block = markup.slice(blockStart, isImplied ? markup.length : parser.startIndex);
      // The semicolon keeps one block's last statement apart from the next one's first.
      code += `${blank(markup.slice(code.length, blockStart - 1))};${block}`;
      blockStart = undefined;
    },
  });
  parser.end(markup);
  return /\.html?$/i.test(path) ? code.replace(TEMPLATE_TAG, standIn) : code;
}

function standIn(tag: string, statement: string | undefined): string {
  return (statement ? "" : "_").padEnd(tag.length);
}

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
}
