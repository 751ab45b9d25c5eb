import type { CodeCheck } from "../check";

export const missingComma: CodeCheck = {
  name: "missing-comma",
  category: "bugs",
  severity: "medium",
  title: "A missing comma joins two strings",
  description: `In a list of single words, two stand side by side with no comma, and Python joins them into one.
Longer texts, which are often split over lines on purpose, are left alone.`,
  advice: "Add the comma.",
  languages: ["python"],
  on: ["string"],
  find(node, source) {
    const list = node.type === "concatenated_string" ? source.parentOf(node) : undefined;
    if (!list || !/^(list|set|tuple)$/.test(list.type) || list.children.length < 3) return;
    const words = list.children.flatMap((item) => (item.type === "concatenated_string" ? item.children : item));
    const [first] = node.children;
    if (!first || words.length > list.children.length + 2 || !words.every(({ text }) => WORD.test(text))) return;
    const explanation = "With no comma between them, these make one element, and neither word is in the list.";
    return { at: node, explanation, replacement: `${first.text},${node.text.slice(first.text.length)}` };
  },
};

const WORD = /^(["'])[\w.-]{1,30}\1$/;
