// What can be found in any file, with no syntax tree.
import type { Secret } from "../core/secrets";
import { matchesOf } from "../core/secrets/patterns";
import { caveatsAmong } from "../rules/caveats";
import type { Detection } from "../rules/detection";
import { ALL_FRAMEWORKS } from "../rules/frameworks";
import { judgeRawOutput } from "./preparedMarkup";
import { judgeSecrets } from "./secrets/judgeSecrets";
import type { SyntaxNode } from "../languages/syntax";

const TEXT_CHECKS = ALL_FRAMEWORKS.flatMap(({ textChecks = [] }) => textChecks);

/** `root` is the file's syntax tree, if it has one. */
export function checkText(path: string, text: string, secrets: readonly Secret[], root?: SyntaxNode): Detection[] {
  const lowerPath = path.toLowerCase();
  const matches = TEXT_CHECKS.filter(({ file }) => file.test(lowerPath)).flatMap(({ rule, pattern }) =>
    matchesOf(pattern, text).flatMap(({ 0: match, index: start }): Detection[] => {
      const output = rule === "template-escaping-off" ? judgeRawOutput(match, root) : "raw";
      const caveats = caveatsAmong({ uncertainPattern: true, preparedMarkup: output === "prepared" });
      return output === "cleaned" ? [] : [{ rule, path, start, end: start + match.length, caveats }];
    }),
  );
  return matches.concat(judgeSecrets(path, text, secrets, root));
}
