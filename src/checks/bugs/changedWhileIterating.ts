import type { CodeCheck } from "../check";
import { invocationOf } from "../tree/expressions";
import { mayLeave } from "../tree/statements";

export const changedWhileIterating: CodeCheck = {
  name: "changed-while-iterating",
  category: "bugs",
  severity: "high",
  title: "A collection loses elements while a loop walks it",
  description: `A for-each loop removes from the collection that it walks. Python then skips elements or raises an
error, and Java throws. Loops that can leave after the removal, and files that use concurrent collections, are left
alone.`,
  advice: "Walk a copy, or build a new collection from the elements to keep.",
  languages: ["python", "java"],
  skipsTests: true,
  on: ["forEach"],
  find(node, source) {
    const [walked, body] = [node.field("right") ?? node.field("value"), node.field("body")];
    const collection = /^([\w.]+?)(\.(keys|values|items|keySet|entrySet)\(\))?$/.exec(walked?.text ?? "")?.[1];
    if (!collection || !body) return;
    const removal = source.ownNodesOf(body).find((part) => {
      if (part.type === "delete_statement") return part.children[0]?.field("value")?.text === collection;
      const call = invocationOf(source, part);
      return call?.receiverText === collection && /^(remove|pop|discard)$/.test(call.name);
    });
    if (!removal || mayLeave(source, body) || /Concurrent(?!Modif)|CopyOnWrite|Blocking/.test(source.root.text)) return;
    const effect = source.language === "java" ? "throws a ConcurrentModificationException" : "skips elements or fails";
    return {
      at: removal,
      explanation: `${source.show(removal)} changes what the loop is walking, so the loop ${effect}.`,
    };
  },
};
