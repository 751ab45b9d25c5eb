import type { Framework } from "./framework";

/** These leave the HTML in a text as it is. The ones that escape it unless told otherwise are not listed. */
export const markdown: Framework = {
  name: "Markdown renderers",
  behaviours: [
    {
      api: "{marked{,.marked}{,.parse,.parseInline},snarkdown,showdown.Converter.makeHtml}",
      does: "convert",
      when: [{ argument: 1, not: true }],
    },
    {
      api: "markdown.{markdown,Markdown.convert}",
      does: "convert",
      when: [{ argument: "any", written: "bleach|escape|saniti", not: true }],
    },
    { api: "markdown2.markdown", does: "convert", when: [{ argument: "safe_mode", not: true }] },
    {
      api: "github.com/russross/blackfriday{,/v2}.{Run,MarkdownCommon,MarkdownBasic}",
      does: "convert",
      when: [{ argument: 1, not: true }],
    },
    { api: "Kramdown.Document", does: "convert" },
    { api: "Markdown.ToHtml", does: "convert", when: [{ argument: 1, not: true }] },
  ],
  examples: [
    {
      rule: "xss",
      file: "preview.js",
      setup: 'const { marked } = require("marked");\nconst DOMPurify = require("isomorphic-dompurify");',
      vulnerable: 'app.get("/preview", (req, res) => res.send(marked.parse(req.query.text)));',
      safe: 'app.get("/preview", (req, res) => res.send(DOMPurify.sanitize(marked.parse(req.query.text))));',
    },
  ],
};
