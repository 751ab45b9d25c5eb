// What can be found in any file, with no syntax tree.
import type { Secret } from "../core/secrets";
import { matchesOf } from "../core/secrets/patterns";
import type { Detection } from "../rules/detection";
import { ALL_FRAMEWORKS } from "../rules/frameworks";
import { judgeSecrets } from "./secrets/judgeSecrets";
import type { SyntaxNode } from "../languages/syntax";

const TEXT_CHECKS = ALL_FRAMEWORKS.flatMap(({ textChecks = [] }) => textChecks);

/** `root` is the file's syntax tree, if it has one. */
export function checkText(path: string, text: string, secrets: readonly Secret[], root?: SyntaxNode): Detection[] {
  const lowerPath = path.toLowerCase();
  const matches = TEXT_CHECKS.filter(({ file }) => file.test(lowerPath)).flatMap(({ rule, pattern }) =>
    matchesOf(pattern, text).map((match): Detection => {
      return { rule, path, start: match.index, end: match.index + match[0].length, confidence: "medium" };
    }),
  );
  return matches.concat(judgeSecrets(path, text, secrets, root));
}
