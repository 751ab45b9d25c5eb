import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { assignmentOf, invocationOf, isWritten } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { usesOf } from "../tree/variables";

export const mutableDefault: CodeCheck = {
  name: "mutable-default",
  category: "bugs",
  severity: "medium",
  title: "A default argument is shared between calls",
  description: `Python makes a default value once. When that value is a list, dictionary or set, and the function
changes, stores or returns it, one call sees what another left there. A default that is only read, or is named as a
cache, is left alone.`,
  advice: "Use None as the default, and make the value inside the function.",
  languages: ["python"],
  on: ["parameter"],
  find(node, source) {
    const [name, value] = [node.field("name")?.text, node.field("value")];
    const body = source.enclosing(node, "function")?.field("body");
    if (!name || !value || !body || /^_|cache|memo/i.test(name)) return;
    if (!source.is(value, "list", "map") && !/^(\w+\.)?(list|dict|set|deque|defaultdict)\(/.test(value.text)) return;
    const uses = usesOf(source, name, body);
    const rebinding = uses.findIndex((use) => isWritten(source, use) && source.is(source.parentOf(use), "assignment"));
    const leak = (rebinding < 0 ? uses : uses.slice(0, rebinding)).find((use) => isChangedOrKept(source, use));
    const statement = leak && source.enclosing(leak, "statement", "return");
    if (!statement) return;
    const explanation = `${source.show(value)} is made once, not for each call, so through ${source.show(statement)} one call's data reaches the next.`;
    return { at: node, explanation };
  },
};

const CHANGES = /^(append|appendleft|extend|insert|add|update|setdefault)$/;

function isChangedOrKept(source: SourceTree, use: SyntaxNode): boolean {
  const parent = source.parentOf(use);
  if (!parent) return false;
  if (source.is(parent, "member")) return CHANGES.test(invocationOf(source, source.parentOf(parent))?.name ?? "");
  if (source.is(parent, "index")) return parent.children[0] === use && isWritten(source, parent);
  return (
    isWritten(source, use) || source.is(parent, "return") || source.is(assignmentOf(source, parent)?.target, "member")
  );
}
