// How each kind of file writes a comment, and how to check that one is harmless.
import { posix } from "node:path";
import type { Document } from "../../core/document";
import { type FileSyntax, syntaxOf } from "../../findings/fileSyntax";
import type { Marks } from "../../findings/suppressionComment";
import { csharpComments } from "../../languages/csharp/comments";
import { goComments } from "../../languages/go/comments";
import { javaComments } from "../../languages/java/comments";
import { javascriptComments } from "../../languages/javascript/comments";
import { insidePhpTags, phpComments } from "../../languages/php/comments";
import { pythonComments } from "../../languages/python/comments";
import { rubyComments } from "../../languages/ruby/comments";
import { shell } from "./shellCheck";
import { betweenLines, dockerfile, ini, toml, yaml } from "./dataChecks";
import { allOf, type CommentStyle, type InsertionCheck } from "../../languages/insertion";
import { amongElements, betweenXmlElements, inPug, inScriptBlock, inTemplate, inVueTemplate } from "./markupChecks";
import { MUSTACHES, SERVER_TAGS, SVELTE_TAGS } from "./templateTags";
import { sameTree } from "../../languages/sameTree";

const MARKUP: Marks = ["<!--", "-->"];
/** As in `mail.text.erb` or `nginx.conf.j2`. There, the blanks that a comment leaves may matter. */
const MAKES_NO_PAGE = /\.(?:te?xt|md|csv|[jt]s|json|ya?ml|toml|ini|conf|cfg|env|sh|py|rb|go|sql|xml|css|ics)\.\w+$/i;
const HOLDS_OTHER_LANGUAGE = /^\s*(?:\{|<\?xml)|_by_lua_block\b/;

const slashes = (check: InsertionCheck): CommentStyle => ({ marks: ["//"], check });
const hash = (check: InsertionCheck): CommentStyle => ({ marks: ["#"], check });
const dashes = (check: InsertionCheck): CommentStyle => ({ marks: ["--"], check });

/** In the order in which to try them. Each check serves one document, and remembers what it read of it. */
const STYLES: Record<FileSyntax, (document: Document) => CommentStyle[]> = {
  javascript: javascriptComments,
  python: pythonComments,
  java: javaComments,
  go: goComments,
  csharp: csharpComments,
  php: phpComments,
  ruby: rubyComments,
  shell: () => [hash(shell())],
  rust: () => [slashes(sameTree("rust"))],
  c: () => [slashes(betweenLines)],
  kotlin: () => [slashes(betweenLines)],
  groovy: () => [slashes(betweenLines)],
  swift: () => [slashes(betweenLines)],
  dart: () => [slashes(betweenLines)],
  plainBraces: () => [slashes(betweenLines)],
  sql: () => [dashes(betweenLines)],
  lua: () => [dashes(betweenLines)],
  hcl: () => [hash(betweenLines)],
  graphql: () => [hash(betweenLines)],
  yaml: () => [hash(yaml)],
  toml: () => [hash(toml)],
  ini: (document) => settingsStyles(document, ini),
  conf: (document) => settingsStyles(document, betweenLines),
  properties: () => [hash(betweenLines)],
  env: () => [hash(betweenLines)],
  dockerfile: () => [hash(dockerfile)],
  makefile: () => [{ ...hash(betweenLines), isFlushLeft: true }],
  xml: ({ text }) => (/^\s*</.test(text) ? [{ marks: MARKUP, check: betweenXmlElements }] : []),
  html: () => pageStyles(MARKUP),
  vue: () => [
    { marks: MARKUP, check: allOf(amongElements(MUSTACHES), inVueTemplate) },
    slashes(inScriptBlock("typescript")),
    slashes(inScriptBlock("tsx")),
  ],
  svelte: () => [{ marks: MARKUP, check: amongElements(SVELTE_TAGS) }, slashes(inScriptBlock("typescript"))],
  jinja: (document) => templateStyles(document, ["{#", "#}"]),
  handlebars: (document) => templateStyles(document, ["{{!", "}}"]),
  goTemplate: (document) => (document.text.includes("{{") ? templateStyles(document, ["{{/*", "*/}}"]) : []),
  freemarker: (document) => templateStyles(document, ["<#--", "-->"]),
  erb: (document) => [...templateStyles(document, ["<%#", "%>"]), ...rubyComments()],
  ejs: (document) => templateStyles(document, ["<%#", "%>"]),
  jsp: (document) => templateStyles(document, ["<%--", "--%>"]),
  blade: () => [...pageStyles(["{{--", "--}}"]), slashes(insidePhpTags())],
  pug: () => [{ marks: ["//-"], check: inPug }],
};

export function stylesFor(document: Document): CommentStyle[] {
  const syntax = syntaxOf(document);
  return syntax ? STYLES[syntax](document) : [];
}

function pageStyles(marks: Marks): CommentStyle[] {
  return [{ marks, check: inTemplate }, slashes(inScriptBlock("javascript", SERVER_TAGS))];
}

function templateStyles({ path, text }: Document, marks: Marks): CommentStyle[] {
  const name = posix.basename(path);
  const makesPage = /\.html?\./i.test(name) || (!MAKES_NO_PAGE.test(name) && /<\/\w+>/.test(text));
  return makesPage ? pageStyles(marks) : [];
}

/** PHP takes only `;` in an INI file, and most `.conf` files only `#`, so the file's own comments decide. */
function settingsStyles({ extension, text }: Document, check: InsertionCheck): CommentStyle[] {
  const mark = /^[#;]/m.exec(text)?.[0] ?? (extension === ".ini" ? ";" : "#");
  return HOLDS_OTHER_LANGUAGE.test(text) ? [] : [{ marks: [mark], check }];
}
