import { posix } from "node:path";
import type { Document } from "../core/document";

const EXTENSIONS = {
  javascript: "js jsx mjs cjs ts tsx mts cts",
  python: "py pyw wsgi ipynb",
  java: "java",
  go: "go",
  csharp: "cs",
  php: "php phtml inc",
  ruby: "rb rake ru",
  shell: "sh bash zsh",
  rust: "rs",
  c: "c h cc cpp cxx hpp hh",
  kotlin: "kt kts scala",
  groovy: "groovy gradle",
  swift: "swift",
  dart: "dart",
  plainBraces: "proto sol jsonc json5",
  sql: "sql",
  lua: "lua",
  hcl: "tf tfvars hcl",
  graphql: "graphql gql",
  yaml: "yaml yml",
  toml: "toml",
  ini: "ini cfg",
  conf: "conf",
  properties: "properties",
  env: "env",
  dockerfile: "dockerfile",
  makefile: "mk",
  xml: "xml config",
  html: "html htm xhtml",
  vue: "vue",
  svelte: "svelte",
  jinja: "jinja jinja2 j2 njk twig swig",
  handlebars: "hbs handlebars mustache",
  goTemplate: "tmpl gohtml",
  freemarker: "ftl ftlh",
  erb: "erb",
  ejs: "ejs",
  jsp: "jsp",
  pug: "pug jade",
};

/** Kinds of file that write their comments and their strings alike. */
export type FileSyntax = keyof typeof EXTENSIONS | "blade";

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([syntax, names]) =>
    names.split(" ").map((name) => [`.${name}`, syntax as FileSyntax]),
  ),
);
const BEFORE_EXTENSION: [name: RegExp, FileSyntax][] = [
  [/\.blade\.php$/, "blade"],
  [/^\.envrc$/, "shell"],
];
const BY_NAME: [name: RegExp, FileSyntax][] = [
  [/^\.env\b/, "env"],
  [/^(docker|container)file\b/, "dockerfile"],
  [/^makefile$/, "makefile"],
  [/^jenkinsfile$/, "groovy"],
  [/^\.(npmrc|pypirc)$/, "ini"],
  [/^(\.htaccess|procfile)$/, "properties"],
];
const BY_INTERPRETER: [firstLine: RegExp, FileSyntax][] = [
  [/^#!.*\b(node|nodejs|ts-node|tsx|deno|bun|zx)\b/, "javascript"],
  [/^#!.*\b(python|pypy)[\d.]*\b/, "python"],
  [/^#!.*\bphp[\d.]*\b/, "php"],
  [/^#!.*\bj?ruby[\d.]*\b/, "ruby"],
  [/^#!.*\b(ba|da|a|k|z)?sh\b/, "shell"],
];

export function syntaxOf({ path, extension, text }: Document): FileSyntax | undefined {
  const name = posix.basename(path).toLowerCase();
  const matching = (table: [RegExp, FileSyntax][], subject: string) =>
    table.find(([pattern]) => pattern.test(subject))?.[1];
  return (
    matching(BEFORE_EXTENSION, name) ??
    BY_EXTENSION.get(extension) ??
    matching(BY_NAME, name) ??
    matching(BY_INTERPRETER, text)
  );
}
