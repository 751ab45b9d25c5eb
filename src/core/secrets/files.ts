import { posix } from "node:path";

/**
 * What a value with no quotes is. In `code` it is an expression. In `settings` and `yaml` it is the rest of the line,
 * and in a `shell` one word. A `text` is prose, markup, or a piece of any of these.
 */
export type Syntax = "code" | "settings" | "yaml" | "shell" | "text";

const KEY_FILE = /^(id_(rsa|dsa|ecdsa|ed25519)|.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore))$/i;
const LOGIN_FILE = /^([._]netrc|\.pgpass|pgpass\.conf|\.htpasswd|\.git-credentials)$/i;
const ENV_FILE = /^(\.env(\..*|rc)?|.*\.env)$/i;
const PROSE_FILE = /\.(mdx?|markdown|rst|adoc|txt)$/i;
const TEMPLATE_SUFFIX = /(?<=.)\.(example|sample|dist|template|tmpl|tpl|default|in|j2|erb|bak|orig)$/i;

const endsIn = (extensions: string): RegExp => new RegExp(`\\.(${extensions.split(/\s+/).join("|")})$`, "i");

const SYNTAX_BY_NAME: [RegExp, Syntax][] = [
  [endsIn("ya?ml"), "yaml"],
  [
    endsIn(`[cm]?[jt]sx? vue svelte astro pyw? ipynb java kts? scala groovy gradle go rs [ch] cc [ch]pp cxx mm? swift
      cs vb fs php phtml inc rb ru rake p[lm] lua dart exs? json[c5]? tf tfvars hcl bicep sql graphql proto
      sol zig nim erl hs ml cljs? r jl`),
    "code",
  ],
  [endsIn("sh bash zsh ksh fish psm?1 bat cmd mk dockerfile bashrc zshrc (bash_)?profile"), "shell"],
  [/^(dockerfile|containerfile|makefile|procfile)\b/i, "shell"],
  [endsIn("properties ini cfg cnf conf toml service npmrc yarnrc pypirc s3cfg"), "settings"],
  [ENV_FILE, "settings"],
  [/^credentials$/, "settings"],
];
const LANGUAGES = [
  "[cm]?[jt]sx? vue svelte astro",
  "pyw? ipynb",
  "java kt",
  "go",
  "cs",
  "php phtml inc",
  "rb ru rake",
].map(endsIn);
const SHELL_SCRIPT = /^#!.{0,40}sh\b/;

/** Key files and `.env` files are checked for secrets, but never sent to a model. */
export function isSecretsFile(path: string): boolean {
  const name = posix.basename(path);
  return KEY_FILE.test(name) || LOGIN_FILE.test(name) || ENV_FILE.test(name);
}

/** No source, but a scan looks for secrets in it. */
export function isProse(path: string): boolean {
  return PROSE_FILE.test(path) && !isSecretsFile(path);
}

/** The same for all files whose code can use each other's names, among those in which keys are traced. */
export function languageOf(path: string): string | undefined {
  return LANGUAGES.find((pattern) => pattern.test(path))?.source;
}

export function syntaxOf(path: string, text: string): Syntax {
  const name = posix.basename(path).replace(TEMPLATE_SUFFIX, "");
  const syntax = SYNTAX_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  if (syntax || !text.startsWith("#!")) return syntax ?? "text";
  return SHELL_SCRIPT.test(text) ? "shell" : "code";
}
