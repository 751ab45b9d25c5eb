// What can be found in any file, with no syntax tree.
import type { Secret } from "../core/secrets";
import { matchesOf } from "../core/secrets/patterns";
import type { Detection } from "../rules/detection";
import { ALL_FRAMEWORKS } from "../rules/frameworks";
import { caveatsOfRawOutput } from "./preparedMarkup";
import { judgeSecrets } from "./secrets/judgeSecrets";
import type { SyntaxNode } from "../languages/syntax";

const TEXT_CHECKS = ALL_FRAMEWORKS.flatMap(({ textChecks = [] }) => textChecks);

/** `root` is the file's syntax tree, if it has one. */
export function checkText(path: string, text: string, secrets: readonly Secret[], root?: SyntaxNode): Detection[] {
  const lowerPath = path.toLowerCase();
  const matches = TEXT_CHECKS.filter(({ file }) => file.test(lowerPath)).flatMap(({ rule, pattern }) =>
    matchesOf(pattern, text).flatMap(({ 0: match, index: start }): Detection[] => {
      const caveats = rule === "template-escaping-off" ? caveatsOfRawOutput(match, { path, text, root }) : [];
      return caveats
        ? [{ rule, path, start, end: start + match.length, caveats: ["uncertainPattern", ...caveats] }]
        : [];
    }),
  );
  return matches.concat(judgeSecrets(path, text, secrets, root));
}
