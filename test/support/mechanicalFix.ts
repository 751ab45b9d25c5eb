import assert from "node:assert/strict";
import { Document } from "../../src/core/document";
import { withChanges } from "../../src/fix/candidate";
import { mechanicalFix } from "../../src/fix/mechanical";

export const unmarked = (text) => text.replace(/[«»]/g, "");

/** The finding's code stands between « and ». Resolves to the fixed text, or to the reason why there is none. */
export async function fixMarked(finding, path, marked) {
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  const document = new Document(path, unmarked(marked));
  const outcome = await mechanicalFix(finding, document, span);
  return typeof outcome === "object" ? { text: withChanges(document.text, outcome.changes) } : { refusal: outcome };
}

/** Each row has the flawed code, and either the fixed code or a pattern for the refusal. Both follow `head`. */
export function checkFixes(cwe, path, head, rows) {
  for (const [title, [before, after]] of Object.entries<any>(rows)) {
    it(title, async () => {
      const { text, refusal } = await fixMarked({ cwe }, path, `${head}\n${before}`);
      if (after instanceof RegExp) assert.match(refusal ?? `offered: ${text}`, after);
      else assert.equal(text ?? refusal, `${head}\n${after}`);
    });
  }
}
