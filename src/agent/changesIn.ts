const REVISION = String.raw`[\w@][\w./~^@{}-]*(?<!\.)`;
// Without "since" or "against", only a word that can hardly be anything else is taken for a revision.
const PLAIN_REVISION = String.raw`(?:${REVISION}\.\.\.${REVISION}|HEAD[~^]\d*|(?:origin|upstream)/${REVISION}|main|master|develop|trunk|v\d[\w.]*\w|(?=[a-f]*\d)[\da-f]{7,40})(?![\w/]|\.\w)`;
const STATE = "staged|unstaged|uncommitted";
const CHANGES = String.raw`(?:^\s*|\b(?:my|our|these|the(?= (?:${STATE}|diff)))\s+)(?:(?:local|latest|recent|${STATE})\s+)?(?:changes|diff)\b|\bwhat (?:I|we)(?:'ve| have)?(?: just)? (?:changed|staged)\b`;

const PHRASES = [
  new RegExp(String.raw`(?:${CHANGES}|\bchanges|\bbranch|^)\s*\b(?:since|against)\s+(?<revision>${REVISION})`, "i"),
  new RegExp(String.raw`(?:${CHANGES}|^)\s*(?<revision>${PLAIN_REVISION})(?<=changes\s+\S+|^\s*\S+(?=\s*$)|\.\.\.\S+)`),
  new RegExp(String.raw`${CHANGES}|(?:^\s*(?:${STATE})|\b(?:${STATE})\s+(?:changes|files))\b`, "i"),
];

/** The `changes` argument that a request spells out, as in "my changes", "staged" or "changes since main". */
export function changesIn(request: string): { changes: string; words: string } | undefined {
  const match = PHRASES.map((phrase) => phrase.exec(request)).find(Boolean);
  if (!match) return undefined;
  const [words] = match;
  return { changes: match.groups?.revision ?? (/\bstaged/i.test(words) ? "staged" : "uncommitted"), words };
}
