import { dialectOf } from "../analysis/languages";
import type { Outline } from "../analysis/review/outline";
import type { Document } from "../core/document";
import { type AssayError, DeadlineError } from "../core/errors";
import type { Skipped } from "../core/skipped";
import { count } from "../core/text";
import { patientSignal } from "../core/work";
import { checkOnly, inspect, type Inspection } from "../engine/inspect";
import { Project } from "../engine/inspectProject";
import { counts } from "../findings/grades";
import { distinctFlaws } from "../findings/flaws";
import { introduced } from "../findings/introduced";
import { maskAsQuoted } from "../findings/maskAsQuoted";
import { CATEGORIES, type FindingDraft, type ReviewCategory } from "../findings/report";
import type { Analysis, ServiceContext } from "../reading/service";
import type { ChangeSet } from "../workspace/git/changes";
import { diskSnapshot } from "../workspace/git/snapshot";
import { overlaps } from "../workspace/target";
import { callsIntoGoneFiles, callsThatNoLongerFit } from "./brokenCalls";
import { introducedBugs } from "./introducedBugs";
import type { Material } from "./material";
import { findFlaws, type Security, type SecurityRequest } from "./security";

export interface ReviewAnalysis extends Analysis {
  outlines: Map<Document, Outline>;
  project: Project;
  /** What the changed files held already. */
  inherited: FindingDraft[];
  /** Any file, as a model may see it. */
  mask: (document: Document) => Promise<Document>;
}

/** What code finds in one state of the files. */
interface Side {
  documents: readonly Document[];
  inspections: Inspection[];
  /** What the checks found. */
  checked: FindingDraft[];
  security: Security;
  skipped: Skipped[];
  failure?: AssayError;
}

/** What code finds with no model. In a review of changes, only what the change brought. */
export async function analyse(material: Material, context: ServiceContext): Promise<ReviewAnalysis> {
  const { documents, changes, target, isInline } = material;
  const { workspace } = context;
  const signal = patientSignal(context);
  if (documents.length > 0) context.onProgress({ message: `Analysing ${count(documents.length, "file")}` });
  const disk = diskSnapshot(workspace, signal);
  const shared = { rules: changes?.rules ?? disk, eachSource: Boolean(changes ?? target?.lines) };
  const inspectAll = context.model || changes ? inspect : checkOnly;
  const surroundings = isInline ? undefined : (changes?.head ?? disk);
  const now = await analyseSide({ ...shared, documents, surroundings }, inspectAll, context);
  const earlier = changes ? [...changes.files.flatMap(({ before }) => before ?? []), ...changes.deleted] : [];
  const before = await analyseSide({ ...shared, documents: earlier, surroundings: changes?.base }, inspectAll, context);

  const inspections = [...now.inspections, ...before.inspections];
  const outlines = new Map(inspections.map(({ document, outline }) => [document, outline]));
  const recorded = changes?.isHeadOnDisk ? undefined : changes?.head;
  const project = new Project(isInline ? undefined : workspace, now.inspections, signal, recorded);
  const selected = (drafts: FindingDraft[]) => drafts.filter((draft) => isSelected(draft, material));
  const flaws = distinctFlaws(selected(now.security.drafts));
  // In a whole project these run into the hundreds, nearly all in tests, and would bury the review.
  const shownFlaws = material.isFolder && !changes ? flaws.filter(counts) : flaws;
  const orphaned = changes
    ? await callsIntoGoneFiles(changes, now.inspections, { ...context, signal })
    : { drafts: [], notes: [] };
  const drafts = changes
    ? [
        ...introducedBugs(before.checked, now.checked, changes.files),
        ...introducedFlaws(before, now, changes),
        ...(await callsThatNoLongerFit(changes, outlines, project)),
        ...orphaned.drafts,
      ]
    : [...selected(now.checked), ...shownFlaws];
  const isReported = new Set(drafts);
  const inherited = changes ? [...now.checked, ...distinctFlaws(now.security.drafts)] : [];
  return {
    drafts,
    analyzed: [...new Set([...now.inspections.map(({ document }) => document.path), ...now.security.analyzed])].sort(),
    categories: categoriesLookedAt(now),
    skipped: [...material.skipped, ...now.skipped],
    gaps: now.security.gaps,
    failure: now.failure ?? (before.failure instanceof DeadlineError ? before.failure : undefined),
    notes: [
      ...material.notes,
      ...now.security.notes,
      ...noteOnDoubtful(flaws.length - shownFlaws.length),
      ...new Set([...project.notes, ...orphaned.notes]),
    ],
    outlines,
    project,
    mask: maskerOf([now, before], (document) =>
      findFlaws({ ...shared, documents: [document] }, { ...context, onProgress: () => undefined }),
    ),
    inherited: inherited.filter((draft) => !isReported.has(draft)),
  };
}

async function analyseSide(
  request: SecurityRequest,
  inspectAll: typeof inspect,
  context: ServiceContext,
): Promise<Side> {
  const [inspected, security] = await Promise.all([
    inspectAll(request.documents, patientSignal(context), context.signal),
    findFlaws(request, context),
  ]);
  const { inspections } = inspected;
  const skipped = new Map([...inspected.skipped, ...security.skipped].map((file) => [file.path, file]));
  const checked = inspections.flatMap(({ drafts }) => drafts);
  return {
    documents: request.documents,
    inspections,
    checked,
    security,
    skipped: [...skipped.values()],
    failure: inspected.failure ?? security.failure,
  };
}

/** The engine knows of secrets that no pattern does, so a file from elsewhere is analysed before any of it is shown. */
function maskerOf(sides: Side[], analyseAlone: (document: Document) => Promise<Security>): ReviewAnalysis["mask"] {
  const known = new Map<Document, Promise<Document>>();
  const mask = async (document: Document) => {
    const security = sides.find(({ documents }) => documents.includes(document))?.security;
    return maskAsQuoted(document, (security ?? (await analyseAlone(document))).drafts);
  };
  return (document) => {
    const masked = known.get(document) ?? mask(document);
    known.set(document, masked);
    return masked;
  };
}

function noteOnDoubtful(amount: number): string[] {
  return amount > 0 ? [`Left out ${count(amount, "low-confidence security finding")}. A scan lists every one.`] : [];
}

function introducedFlaws(before: Side, now: Side, { files }: ChangeSet): FindingDraft[] {
  const flawsOf = ({ documents, security }: Side) => ({ ...security, documents });
  return introduced({ ...flawsOf(before), isUnfinished: before.failure instanceof DeadlineError }, flawsOf(now), files);
}

/** A look for secrets alone earns no grade. */
function categoriesLookedAt({ inspections, security }: Side): ReviewCategory[] {
  const analyzed = new Set(security.analyzed);
  const hasFlows = inspections.some(({ document }) => analyzed.has(document.path) && dialectOf(document));
  return CATEGORIES.review.filter((category) => (category === "security" ? hasFlows : inspections.length > 0));
}

function isSelected({ location, trace = [] }: FindingDraft, { documents: [document], target }: Material): boolean {
  const lines = target?.lines;
  if (!lines || !document || !location) return true;
  return [location, ...trace].some(
    (step) => step.path === document.path && overlaps(document.textLinesOf(step), lines),
  );
}
