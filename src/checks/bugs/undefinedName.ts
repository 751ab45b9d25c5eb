import leven from "leven";
import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { type FreeName, freeNamesOf } from "../tree/freeNames";
import type { SourceTree } from "../tree/source";

export const undefinedName: CodeCheck = {
  name: "undefined-name",
  category: "bugs",
  severity: "high",
  title: "A name is defined nowhere",
  description: `A name is read that no scope around it defines, nor the language, a browser or Node.js, nor another
file as a global. In PHP these are the variables of a function. Code that can be given names from outside, such as a
page's script, a component, a notebook, pasted code, a file with no imports or one with five such names, is reported only for
a name that is one letter away from a defined one. In an ES module, the name may also be one that the file defines out
of sight, or that other files import. A name that the code tests for or that a linter's comment allows, and a scope with
a wildcard import, \`eval\` or \`extract\`, are left alone.`,
  advice: "Correct the name, or define or import it.",
  languages: ["javascript", "python", "php"],
  skipsTypeScript: true,
  skipsTests: true,
  on: ["file"],
  find(root, source) {
    const { names } = source.description;
    if (!names) return;
    const freeNames = freeNamesOf(source, names).filter(({ mention }) => !isWaived(source, mention));
    const isGivenNames = EMBEDS_CODE.test(source.masked.path) || freeNames.length > MOST_SLIPS_IN_A_FILE;
    const isolation = isGivenNames ? "open" : names.isolationOf(root);
    return freeNames.flatMap((free): Problem | [] => {
      const { mention, isDefinedOutOfSight } = free;
      const meant = likelyMeant(free);
      if (!meant && isolation === "open") return [];
      const mayComeFromPage = isolation === "module" && !isDefinedOutOfSight;
      const alsoNeeds = meant ? undefined : mayComeFromPage ? "importElsewhere" : "wholeFile";
      const hint = meant ? ` Was ${source.show(meant)} meant?` : "";
      return {
        at: mention,
        explanation: `${source.show(mention)} is not defined here, so this fails when it runs.${hint}`,
        premise: names.globalDefinition && { kind: "isNoGlobal", name: mention.text, alsoNeeds },
      };
    });
  },
};

/** A notebook's kernel, a page's other scripts and a component's compiler all provide names. */
const EMBEDS_CODE = /\.(ipynb|html?|vue|svelte|md)$/i;
const MOST_SLIPS_IN_A_FILE = 4;
const MIN_MISSPELT_LENGTH = 5;
const WAIVED_ON_ITS_LINE = /#\s*(noqa(?!:)|noqa:.*F821|(type|pyright): ignore)|eslint-disable-line\s*$/;
const WAIVED_IN_THE_FILE =
  /eslint-disable[^\n]*\bno-undef\b|pylint: *disable=[^\n]*undefined-variable|(ruff|flake8): *noqa:[^\n]*F821/;

/** Its author has told a linter that the name is defined. */
function isWaived({ masked }: SourceTree, { start }: SyntaxNode): boolean {
  return WAIVED_ON_ITS_LINE.test(masked.lineText(masked.lineAt(start))) || WAIVED_IN_THE_FILE.test(masked.text);
}

function likelyMeant({ mention, visible }: FreeName): SyntaxNode | undefined {
  return mention.text.length < MIN_MISSPELT_LENGTH
    ? undefined
    : visible.find(({ text }) => isSlipFor(mention.text, text));
}

function isSlipFor(written: string, name: string): boolean {
  if (stemOf(written) === stemOf(name)) return false;
  const lettersOf = (word: string) => [...word].sort().join("");
  const distance = leven(written, name);
  return distance === 1 || (distance === 2 && lettersOf(written) === lettersOf(name));
}

/** Code gives related things such names on purpose: `Chart`, `chart`, `_chart`, `charts` and `chart2`. */
function stemOf(name: string): string {
  return name.replace(/^[_$]+|(s|\d+|_)$/g, "").replace(/^./, (first) => first.toLowerCase());
}
