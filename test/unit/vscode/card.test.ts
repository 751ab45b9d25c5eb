import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { findingAsMarkdown } from "../../../src/vscode/findings/wording";
import { cardHtml } from "../../../src/vscode/report/card";
import { deliver, draft, reportOf, scriptedWindow } from "../store/fixtures";

const MARKUP = `"'><img src=x onerror=alert(1)><script>1</script> ![a](https://example.com/a.png) [b](command:workbench.action.quit)`;

const success = { ok: true, truncated: false, model: MARKUP, durationMs: 1 };
const envelopeOf = (data) => ({ ...success, type: "report-card", data: { version: 1, ...data } });

async function cardOf(envelope, report, change?) {
  const { store } = await deliver(await scriptedWindow(), report);
  await change?.(store);
  const standings = await store.standingsOf(store.state.report);
  return cardHtml({ envelope, subject: MARKUP, standings }).source.replace(/\s+/g, " ");
}

const scanCard = (report, change?) => cardOf(envelopeOf({ kind: "scan", ...report }), report, change);

describe("HTML, a remote image and a command link", () => {
  const hostile = draft({
    ...Object.fromEntries(["path", "quote", "rule", "title", "explanation", "owasp"].map((name) => [name, MARKUP])),
    trace: [{ path: MARKUP, line: 1, endLine: 1, quote: MARKUP }],
    verdict: { answer: "real", reason: MARKUP },
    fix: { description: MARKUP },
  });
  const skipped = [{ path: MARKUP, reason: "binary" }];
  const report = reportOf([hostile], { status: "failed", notes: [MARKUP], skipped });
  const scores = { reports: [{ path: MARKUP, mode: "skillz", report }], notes: [MARKUP], skipped, totalTokens: 1 };

  for (const [name, envelope] of Object.entries({
    "a report": envelopeOf({ kind: "scan", ...report }),
    "a folder's scores": envelopeOf({ kind: "scores", ...scores }),
    "a preview": envelopeOf({ kind: "preview", files: [MARKUP], skipped, totalBytes: 1 }),
    "a model's prose": { ...success, type: "summary", summary: MARKUP },
    "an error": { ok: false, code: "MODEL_FAILED", message: MARKUP, hint: MARKUP },
  })) {
    it(`stay text on the card of ${name}`, async () => {
      const card = await cardOf(envelope, report);
      assert.ok(card.includes("&#34;&#39;&#62;&#60;img src=x"));
      assert.doesNotMatch(card, /<(img|script|a)\b|"'/);
    });
  }

  it("stay text in a comment and a tooltip", () => {
    const rendered = new MarkdownIt({ html: true, linkify: true }).render(findingAsMarkdown(hostile));
    assert.ok(rendered.includes("&lt;img src=x"));
    assert.doesNotMatch(rendered, /<(img|script|a)\b/);
  });
});

describe("the report card", () => {
  it("puts the top priority first, and low confidence apart", async () => {
    const drafts = [
      draft({ title: "Lesser" }),
      draft({ title: "Worst", severity: "critical", line: 2 }),
      draft({ title: "Doubted", confidence: "low", line: 3 }),
    ];
    assert.match(await scanCard(reportOf(drafts)), /Fix first.*Worst.*Other findings.*Lesser.*Low confidence.*Doubted/);
  });

  it("says that a failed run is incomplete, and why", async () => {
    const card = await scanCard(reportOf([], { status: "failed", notes: ["Ollama is down."] }));
    assert.match(card, /<p class="notice">\s*Ollama is down\.[^]*This report is incomplete\./);
  });

  it("marks a dismissed finding, and offers only to restore it", async () => {
    const card = await scanCard(reportOf([draft()]), (store) => store.dismiss(store.entries));
    assert.match(card, /1 of these is no longer open.*Dismissed/);
    assert.deepEqual(card.match(/(?<=data-action=")\w+/g), ["undismissFinding"]);
  });

  it("stays small for thousands of findings, and says where the rest are", async () => {
    const card = await scanCard(reportOf(Array.from({ length: 3000 }, (_, index) => draft({ line: index + 1 }))));
    assert.equal(card.match(/<details/g).length, 101);
    assert.match(card, /Findings view has 2,?899 more findings/);
  });
});
