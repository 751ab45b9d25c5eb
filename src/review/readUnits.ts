import type { Document } from "../core/document";
import { isSecretsFile } from "../core/secrets";
import type { Effort } from "../core/settings";
import type { Skipped } from "../core/skipped";
import { count } from "../core/text";
import type { Model } from "../model/model";
import { readEach, type ReadPart } from "../investigate/readEach";
import type { Reading } from "../investigate/reading";
import { riskiestFirst } from "../investigate/riskiestFirst";
import type { ServiceContext } from "../investigate/service";
import { diskSnapshot } from "../workspace/git/snapshot";
import type { ReviewAnalysis } from "./analyse";
import { Background } from "./background";
import { ModelLookups } from "./lookups";
import type { Material } from "./material";
import { RelatedCode } from "./related";
import type { ReviewedFile, Unit } from "./reviewedFile";
import { UnitReader } from "./unitReader";
import { UnitCutter } from "./units";

export interface ReadingRequest {
  material: Material;
  analysis: ReviewAnalysis;
  effort: Effort;
  images?: string[];
  validateContext?: string;
  onReading: (soFar: Reading) => void;
}

/** Cuts the material into units, and has the model read them, the riskiest files first. */
export async function readUnits(model: Model, request: ReadingRequest, context: ServiceContext): Promise<Reading> {
  const { material, analysis, images, validateContext, onReading } = request;
  const { changes, isInline } = material;
  const isDeep = request.effort === "deep";
  const disk = diskSnapshot(context.workspace, context.signal);
  const related = new RelatedCode(analysis);
  const lookups = new ModelLookups(related, isInline ? undefined : { disk, head: changes?.head ?? disk });
  const reader = new UnitReader(model, { isDeep, related, lookups, found: analysis.drafts }, context);
  const contextTokens = model.context.tokens;
  const background = new Background({ contextTokens, isDeep, isInline, validateContext, changes }, context);

  const { files, skipped } = await chooseFiles(material, analysis, context.settings.folderMaxFiles);
  const backgrounds = new Map<ReviewedFile, string>();
  const units: Unit[] = [];
  for (const file of files) {
    const text = await background.forFile(file.masked);
    backgrounds.set(file, text);
    const cutter = new UnitCutter(file.masked, file.symbols, reader.roomBeside(text));
    const parts = file.change ? cutter.unitsAround(file.change.hunks) : cutter.unitsOf(material.target?.lines);
    units.push(...parts.map((part) => ({ ...part, file })));
  }
  if (units[0] && images?.length) units[0].images = images;

  const readUnit: ReadPart<Unit> = (unit, tally) => reader.read(unit, backgrounds.get(unit.file) ?? "", tally);
  const reading = await readEach(model, units, readUnit, { ...context, onReading });
  const notes = [
    ...reading.notes,
    ...background.notes,
    ...analysis.project.notes.filter((note) => !analysis.notes.includes(note)),
  ];
  if (reader.uncheckedCount > 0) notes.push(`${count(reader.uncheckedCount, "finding")} had no second check.`);
  if (isDeep) notes.push("The review was deep.");
  return { ...reading, skipped: [...skipped, ...reading.skipped], notes };
}

async function chooseFiles({ documents, changes }: Material, { inspections, mask }: ReviewAnalysis, maxFiles: number) {
  const changeOf = new Map(changes?.files.map((change) => [change.after, change]));
  const edited = documents.filter((document) => changeOf.get(document)?.hunks.length !== 0);

  async function toFile(original: Document): Promise<ReviewedFile> {
    const file = { original, masked: await mask(original), symbols: inspections.get(original)?.symbols };
    const { before, hunks = [] } = changeOf.get(original) ?? {};
    // What a key file held stays unsent when the file gets another name.
    if (!before || isSecretsFile(before.path)) return file;
    return {
      ...file,
      change: { before, maskedBefore: await mask(before), symbolsBefore: inspections.get(before)?.symbols, hunks },
    };
  }
  const files: ReviewedFile[] = [];
  const skipped: Skipped[] = [];
  for (const document of riskiestFirst(edited)) {
    const reason = isSecretsFile(document.path) ? "secretsFile" : files.length >= maxFiles && "budget";
    if (reason) skipped.push({ path: document.path, reason });
    else files.push(await toFile(document));
  }
  return { files, skipped };
}
