// What can be found in any file, with no syntax tree.
import type { Secret } from "../core/secrets";
import type { Detection } from "./flow/detections";
import { ALL_FRAMEWORKS } from "./rules/frameworks";
import type { SyntaxNode } from "./syntax";

/** `root` is the file's syntax tree, if it has one. */
export function checkText(path: string, text: string, secrets: readonly Secret[], root?: SyntaxNode): Detection[] {
  const lowerPath = path.toLowerCase();
  const matches = TEXT_CHECKS.filter(({ file }) => file.test(lowerPath)).flatMap(({ rule, pattern }) =>
    Array.from(text.matchAll(pattern), (match): Detection => {
      return { rule, path, start: match.index, end: match.index + match[0].length, confidence: "medium" };
    }),
  );
  const reported = secrets.filter((secret) => isWorthReporting(path, text, secret));
  return matches.concat(
    reported.map((secret) => {
      const { start, end, hasKnownFormat, kind } = secret;
      // Anyone can make a token for a test, and a real one soon expires.
      const credential = hasKnownFormat && kind !== "JSON web token" ? kind : undefined;
      return {
        rule: "hardcoded-secret",
        path,
        start: Math.max(text.lastIndexOf("\n", start) + 1, start - SECRET_CONTEXT),
        end,
        confidence: credential ? "high" : isInUse(path, text, secret, root) ? "medium" : "low",
        credential,
        literal: text.slice(start, end),
      };
    }),
  );
}

/** Not in a comment, a documentation string or a page's prose, nor the password of a developer's local container. */
function isInUse(path: string, text: string, { start, end }: Secret, root: SyntaxNode | undefined): boolean {
  if (COMPOSE_FILE.test(path) && !/\d/.test(text.slice(start, end))) return false;
  if (!root) return !PAGE.test(path) && !/^\s*(#|\/\/)/.test(text.slice(text.lastIndexOf("\n", start) + 1, start));
  for (
    let node: SyntaxNode | undefined = root;
    node;
    node = node.children.find((child) => child.start <= start && end <= child.end)
  ) {
    if (/string(_literal)?$/.test(node.type)) return !text.slice(node.start, start).includes("\n");
  }
  return false;
}

const TEXT_CHECKS = ALL_FRAMEWORKS.flatMap(({ textChecks = [] }) => textChecks);
const COMPOSE_FILE = /(^|\/)(docker-)?compose[\w.-]*\.ya?ml$/i;
const PAGE = /\.html?$/i;
const SECRET_CONTEXT = 80;
const STAND_IN =
  /example|your[-_ ]|xxx|\.\.\.|placeholder|redacted|dummy|fake|todo|^(string|object|undefined|function|required|optional|hidden|text)$/i;
const NOT_A_VALUE = /^[#.@/!&*[(]|^\w+:\/\/|[{}<>]|\$[({]|%[s(]|\(\)|\.(html?|pem|key|txt|json|[jt]s)$|[^ -~]/;

/** Masking errs toward hiding. A finding needs a value that looks like a secret, and not a label or a key's name. */
function isWorthReporting(path: string, text: string, { start, end, hasKnownFormat, name = "" }: Secret): boolean {
  const value = text.slice(start, end);
  if (hasKnownFormat) return !/EXAMPLE/.test(value);
  // It names an assembly's publisher, in every .NET project.
  if (name === "publicKeyToken") return false;
  if (STAND_IN.test(value) || NOT_A_VALUE.test(value)) return false;
  const looksRandom = /\d/.test(value) && /[a-z]/i.test(value) && !value.includes(" ");
  if (/token$/i.test(name)) return looksRandom && value.length >= 12;
  if (looksRandom) return true;
  const isTranslation = /\.json5?$|(^|\/)(i18n|locales?|lang|translations)\/|(^|\/)messages\w*\.properties$/i.test(
    path,
  );
  const letters = (words: string): string => words.replace(/[^a-z]/gi, "").toLowerCase();
  const isOwnName = letters(value).endsWith(letters(name)) && letters(value) !== "secret";
  const isLabel = /pass|pwd/i.test(name)
    ? /\s|pass|pwd|:$/i.test(value) && !/\d/.test(value)
    : /^[A-Z_]+$|\s.*\s/.test(value);
  return !isTranslation && !isOwnName && !isLabel;
}
