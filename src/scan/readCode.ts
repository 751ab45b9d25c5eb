import { dialectOf } from "../languages";
import type { Document, Location } from "../core/document";
import { isSecretsFile } from "../core/secrets";
import type { Skipped } from "../core/skipped";
import { count } from "../core/text";
import { estimateTokens } from "../core/tokens";
import { addsTo, type Edit, removesFrom } from "../findings/edits";
import { CATEGORIES, type FindingDraft, type ScanCategory } from "../findings/report";
import type { Model } from "../model/model";
import { draftFromClaim, type ProblemClaim, problemClaimSchema } from "../investigate/claims";
import { type Part, wholePart } from "../investigate/parts";
import type { Reading } from "../investigate/reading";
import { type ReadingTask, readParts, roomForPart } from "../investigate/readParts";
import type { ServiceContext } from "../investigate/service";
import { isFolder } from "../workspace/target";
import type { MaskedFiles } from "./maskedFiles";
import { type Briefing, SCAN_SYSTEM, scanPrompt } from "./prompt";
import { isForModel } from "./prose";
import { overlaps, readingOrder, stretchesOfEdits, stretchesOfFile } from "./readingOrder";
import { RouteBriefer } from "./routes/briefing";
import { RouteLocator } from "./routes/routeLocator";
import type { Subject } from "./subject";

export interface ReadingJob {
  subject: Subject;
  files: MaskedFiles;
  images?: string[];
  onReading: (soFar: Reading) => void;
}

/** The broad weakness behind each category: a model's finding is no more exact than that. */
const WEAKNESSES: Record<ScanCategory, { cwe: number; owasp: string }> = {
  accessControl: { cwe: 284, owasp: "A01:2025 Broken Access Control" },
  dataProtection: { cwe: 200, owasp: "A01:2025 Broken Access Control" },
  injection: { cwe: 74, owasp: "A05:2025 Injection" },
  authAndSession: { cwe: 287, owasp: "A07:2025 Authentication Failures" },
  configuration: { cwe: 16, owasp: "A02:2025 Security Misconfiguration" },
  apiSecurity: { cwe: 841, owasp: "A06:2025 Insecure Design" },
};

/** Of the room that code has in a request. */
const ROUTES_SHARE = 0.4;
const NO_BRIEFING: Briefing = { isAnalyzed: false, entryPoints: [], routes: [] };

/** Has the model look for what rules cannot see, riskiest code first, until the budget ends. */
export async function readCode(model: Model, job: ReadingJob, context: ServiceContext): Promise<Reading> {
  const { subject, files, images, onReading } = job;
  const { target, edits } = subject;
  const routeTokens = Math.floor(roomForPart(model, estimateTokens(SCAN_SYSTEM)) * ROUTES_SHARE);
  const briefer = new RouteBriefer(subject.routes, new RouteLocator(subject.documents, subject.snapshot, context.view));
  const analyzed = new Set(subject.analysis.analyzed);
  const briefed = new Map<string, Briefing & { document: Document }>();
  const skipped: Skipped[] = [];
  const parts: Part[] = [];
  const partlyRead: string[] = [];

  const isToBeRead = ({ path }: Document) => isForModel(path, subject) && (!edits || edits.has(path));
  for (const { path } of readingOrder(subject).filter(isToBeRead)) {
    const document = briefed.size < context.settings.folderMaxFiles ? await files.at(path) : undefined;
    if (!document) {
      skipped.push({ path, reason: isSecretsFile(path) ? "secretsFile" : "budget" });
      continue;
    }
    const entryPoints = subject.entryPoints.filter((entryPoint) => entryPoint.path === path);
    const edited = await withEarlierTextMasked(edits?.get(path), context);
    const isAnalyzed = analyzed.has(path) && dialectOf(document) !== undefined;
    const routes = await briefer.routesIn(path);
    const room = roomForPart(model, estimateTokens(SCAN_SYSTEM) + (routes.length > 0 ? routeTokens : 0));
    briefed.set(path, { document, entryPoints, routes, edits: edited, isAnalyzed });
    if (target && !isFolder(target))
      parts.push({ ...wholePart(document, target.lines), images: images?.[0] ? images : undefined });
    else {
      const spans = edited
        ? stretchesOfEdits(document, edited, entryPoints, room)
        : stretchesOfFile(document, entryPoints, room);
      parts.push(...spans.map((span) => ({ document, ...span })));
      if (!edited && spans.reduce((sum, { start, end }) => sum + end - start, 0) < document.text.length)
        partlyRead.push(path);
    }
  }

  const task: ReadingTask<ProblemClaim<ScanCategory>> = {
    system: SCAN_SYSTEM,
    claimSchema: problemClaimSchema(CATEGORIES.scan),
    prompt: (part) => scanPrompt(part, briefed.get(part.document.path) ?? NO_BRIEFING, routeTokens),
    extraTokens: ({ document }) => (briefed.get(document.path)?.routes.length ? routeTokens : 0),
    toDraft(claim, location) {
      const draft = { ...draftFromClaim(claim, location, model), ...WEAKNESSES[claim.category] };
      const briefing = location && briefed.get(location.path);
      if (briefing && !isInScope(location, briefing)) return undefined;
      return subject.known.some((known) => repeats(draft, known)) ? undefined : draft;
    },
  };
  const reading = await readParts(model, parts, task, { ...context, onReading });
  const long = partlyRead.filter((path) => reading.readByModel.includes(path)).length;
  const notes = long > 0 ? [`In ${count(long, "long file")} the model read the entry points only.`] : [];
  return {
    ...reading,
    hasPassedOver: long > 0,
    skipped: [...skipped, ...reading.skipped],
    notes: [...notes, ...reading.notes],
  };
}

async function withEarlierTextMasked(edits: Edit[] | undefined, { view }: ServiceContext) {
  const before = edits?.[0]?.beforeDocument;
  const beforeDocument = before && (await view.of(before));
  return edits?.map((edit) => ({ ...edit, beforeDocument }));
}

/** A removed check leaves its flaw on old lines, so anything in an entry point that lost code is in scope. */
function isInScope(location: Location, { document, edits, entryPoints }: Briefing & { document: Document }): boolean {
  if (!edits) return true;
  const lines = document.textLinesOf(location);
  const [start, end] = document.offsetsOf(location);
  const enclosing = entryPoints
    .filter((entryPoint) => overlaps(entryPoint, { start, end }))
    .map((entryPoint) => ({ first: document.lineAt(entryPoint.start), last: document.lineAt(entryPoint.end) }));
  return edits.some((edit) => addsTo(edit, lines) || [lines, ...enclosing].some((range) => removesFrom(edit, range)));
}

/** The model's account of a flaw that analysis found would count it twice, and would outlive its suppression. */
function repeats({ category, location: place }: FindingDraft, known: FindingDraft): boolean {
  if (!place || category !== known.category) return false;
  const steps = category === "injection" ? [known.location, ...(known.trace ?? [])] : [known.location];
  return steps.some(
    (step) =>
      step?.path === place.path && step.cell === place.cell && step.line <= place.endLine && place.line <= step.endLine,
  );
}
