// Services that take microseconds, for a language of a few words. They honour comments and a baseline as the real ones do.
import { Document } from "../../../src/core/document";
import { buildReport } from "../../../src/findings/buildReport";
import { fingerprintOf } from "../../../src/findings/fingerprint";
import { CATEGORIES } from "../../../src/findings/report";
import { silences, suppressionsIn } from "../../../src/findings/suppressions";
import { surroundingsOf } from "../../../src/findings/surroundings";
import { digestOfContent } from "../../../src/store/text";
import type { Backing } from "./window";

/**
 * `eval(…)` is a flaw. `use(…)` is one while any file has `source()`, which is in its trace. `open(…)` is one while no
 * file has `guard()`, which is not. Only the model finds `bug(…)`, and its title is the number of its review.
 */
export class ToyProject implements Backing {
  readonly disk = new Map<string, string>();
  readonly baseline = [];
  reviews = 0;

  read = (path) => this.disk.get(path);
  write = (path, text?) => void (text === undefined ? this.disk.delete(path) : this.disk.set(path, text));
  baselineEntries = () => this.baseline;

  async call({ name, args }, unsaved) {
    const subject = args.folder ?? args.sourcePath;
    const documents = this.documents(unsaved);
    const analyzed = documents.map(({ path }) => path).filter((path) => subject === "." || path === subject);
    const isByModel = args.model !== "none";
    if (isByModel) this.reviews += 1;
    const kind = name === "review_run" ? "review" : "scan";
    const found = kind === "scan" ? this.flaws(unsaved) : isByModel ? this.bugs(documents) : [];
    const drafts = found.filter(({ location, trace = [] }) =>
      [location, ...trace].some(({ path }) => analyzed.includes(path)),
    );
    const coverage = {
      status: "complete",
      analyzed,
      readByModel: isByModel ? analyzed : [],
      skipped: [],
      gaps: [],
      notes: [],
    };
    const parts = { scope: subject, categories: CATEGORIES[kind], shortfalls: new Map(), isReadByCheckedModel: false };
    const data = { kind, version: 1, ...buildReport({ ...parts, drafts, coverage } as any) };
    const digests = documents.map((document) => [document.path, digestOfContent(document)]);
    return {
      envelope: { ok: true, type: "report-card", data, truncated: false, model: args.model, durationMs: 0 },
      inputs: { subject: { path: subject, isFolder: subject === "." }, digests, tools: [] },
    };
  }

  /** A fresh analysis. */
  flaws(unsaved) {
    const documents = this.documents(unsaved);
    const [source] = placesOf(/source\(\)/g, documents);
    const isGuarded = placesOf(/guard\(\)/g, documents).length > 0;
    const flawsOf = (word) => this.drafts(word, documents, { category: "injection", origin: "analysis", title: word });
    const flows = source ? flawsOf("use").map((draft) => ({ ...draft, trace: [source.location, draft.location] })) : [];
    return [...flawsOf("eval"), ...flows, ...(isGuarded ? [] : flawsOf("open"))];
  }

  accept({ finding, place }) {
    const foundBy = finding.origin === "model" ? "model" : "scan";
    this.baseline.push({ path: place.location.path, rule: finding.rule, fingerprint: fingerprintOf(finding), foundBy });
  }

  private bugs(documents) {
    return this.drafts("bug", documents, { category: "bugs", origin: "model", title: String(this.reviews) });
  }

  private drafts(rule, documents, more) {
    return placesOf(new RegExp(`${rule}\\(\\w*\\)`, "g"), documents).flatMap(({ location, document }) => {
      const surroundings = surroundingsOf(location, document);
      const draft = { rule, explanation: "", severity: "high", confidence: "high", location, surroundings, ...more };
      const isAccepted = this.baseline.some(({ fingerprint }) => fingerprint === fingerprintOf(draft));
      return isAccepted || suppressionsIn(document).some((comment) => silences(comment, draft)) ? [] : [draft];
    });
  }

  private documents(unsaved) {
    return [...new Map([...this.disk, ...unsaved])].sort().map(([path, text]) => new Document(path, text));
  }
}

function placesOf(pattern, documents) {
  return documents.flatMap((document) =>
    Array.from(document.text.matchAll(pattern), ({ index, 0: { length } }) => ({
      document,
      location: document.locate(index, index + length),
    })),
  );
}
