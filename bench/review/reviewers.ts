import { Document } from "../../src/core/document";
import { parseSettings } from "../../src/core/settings";
import { counts } from "../../src/findings/grades";
import { findingsOf } from "../../src/findings/order";
import type { Finding, Report } from "../../src/findings/report";
import { parseAddress } from "../../src/model/address";
import { chooseModel } from "../../src/model/choose";
import { type Completion, type Ending, Model, type ReplyListener } from "../../src/model/model";
import { type ServiceContext, toReport } from "../../src/investigate/service";
import { examine } from "../../src/review/review";
import { AnalysisIndex } from "../../src/host/index/analysisIndex";
import { MaskedView } from "../../src/workspace/maskedView";
import { Workspace } from "../../src/workspace/workspace";
import { baselineReview } from "./baseline";

/** One review of one version. The lists hold the first and last line of each finding. */
export interface Measurement {
  /** Only under `bugs`. The other two take every category. */
  counted: number[][];
  anyConfidence: number[][];
  beforeSecondCheck: number[][];
  /** Whether the model read it to the end. */
  isRead: boolean;
  seconds: number;
  /** The part of them spent waiting for Ollama. */
  modelSeconds: number;
  promptTokens: number;
  replyTokens: number;
}

export type Reviewer = (filename: string, code: string) => Promise<Measurement>;

export class MeteredModel extends Model {
  promptTokens = 0;
  replyTokens = 0;
  seconds = 0;

  override async complete(completion: Completion, listener: ReplyListener, signal: AbortSignal): Promise<Ending> {
    const startedAt = performance.now();
    const ending = await super.complete(completion, listener, signal);
    this.seconds += (performance.now() - startedAt) / 1000;
    this.promptTokens += ending.promptTokens;
    this.replyTokens += ending.replyTokens;
    return ending;
  }
}

/** No workspace, no cache, default settings. */
export async function contextIn(stateFolder: string): Promise<ServiceContext> {
  return {
    workspace: await Workspace.open({ folders: [] }),
    view: new MaskedView(),
    index: new AnalysisIndex(),
    settings: parseSettings({}),
    storage: { stateFolder },
    signal: new AbortController().signal,
    onProgress: () => undefined,
  };
}

export async function openModel(name: string, host: string, context: ServiceContext): Promise<MeteredModel> {
  const connection = { address: parseAddress(host) };
  const needs = { name, allowCloud: false, stateFolder: context.storage.stateFolder };
  return new MeteredModel(await chooseModel(needs, connection, context.signal), connection, context.settings);
}

export function assayReviewer(context: ServiceContext, model: MeteredModel): Reviewer {
  return (filename, code) =>
    metered(model, async () => {
      const everShown: Finding[] = [];
      const onPartialReport = (report: Report) => void everShown.push(...findingsOf(report));
      const withModel = { ...context, model, onPartialReport };
      const results = await examine({ subject: { source: new Document(filename, code) }, effort: "quick" }, withModel);
      const report = toReport(results, withModel);
      return {
        counted: linesOf(bugsOf(report).filter(counts)),
        anyConfidence: linesOf(findingsOf(report)),
        beforeSecondCheck: linesOf([...everShown, ...findingsOf(report)]),
        isRead: results.reading.readByModel.length > 0,
      };
    });
}

export function linesOf(findings: Finding[]): number[][] {
  return findings.map(({ location }) => [location?.line ?? 0, location?.endLine ?? 0]);
}

export function bugsOf(report: Report): Finding[] {
  return report.categories.bugs?.findings ?? [];
}

export function baselineReviewer(context: ServiceContext, model: MeteredModel): Reviewer {
  return (_filename, code) =>
    metered(model, async () => {
      const lines = (await baselineReview(model, code, context.signal)).map((line) => [line, line]);
      return { counted: lines, anyConfidence: lines, beforeSecondCheck: lines, isRead: true };
    });
}

async function metered<Result>(model: MeteredModel, run: () => Promise<Result>) {
  const { promptTokens, replyTokens, seconds } = model;
  const startedAt = performance.now();
  return {
    ...(await run()),
    seconds: (performance.now() - startedAt) / 1000,
    modelSeconds: model.seconds - seconds,
    promptTokens: model.promptTokens - promptTokens,
    replyTokens: model.replyTokens - replyTokens,
  };
}
