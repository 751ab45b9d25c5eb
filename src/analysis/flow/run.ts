// The state of one analysis, and of the entry point and the call that it is in.
import type { Span } from "../../core/document";
import type { Call, FunctionDefinition, Module } from "../ir";
import type { Handler } from "../rules/framework";
import type { Rulebook } from "./api";
import type { CostlyRecord } from "./costlyCalls";
import { Detections } from "./detections";
import type { HeapObject } from "./heap";
import type { IdleRecord } from "./idleCalls";
import type { SiblingRecord } from "./siblings";
import { Store, type Junction } from "./store";
import type { Summary } from "./summaries";
import type { Step } from "./taint";
import { mapTaints, type Value } from "./value";

export interface SourceFile {
  readonly path: string;
  readonly module: Module;
  readonly rules: Rulebook;
  /** The project's file behind each import specifier that has one. */
  readonly links: Map<string, SourceFile>;
  /** The files of its package, or else just itself. */
  readonly parts: readonly SourceFile[];
  /** It is reported on, and not just read because a target imports it. */
  readonly isTarget: boolean;
  readonly isTest: boolean;
  /** Its variables, once it has started loading. */
  scope?: HeapObject;
  /** It has put an authentication check in front of the routes that it adds from now on. */
  hasAuthenticatingMiddleware?: boolean;
}

export interface EntryPointSpan extends Span {
  path: string;
  route?: string;
  hasAuthentication: boolean;
  risk: number;
}

export class Run {
  readonly store = new Store();
  readonly globals = this.store.lastingly(() => this.store.allocate("object"));
  readonly detections: Detections;
  readonly entryPoints: EntryPointSpan[] = [];
  readonly summaries = new Map<HeapObject, Map<string, Summary>>();
  readonly idleCalls = new Map<HeapObject, Map<string, IdleRecord>>();
  readonly costlyCalls = new Map<FunctionDefinition, CostlyRecord>();
  readonly siblingCalls = new Map<FunctionDefinition, SiblingRecord>();
  readonly timesStarted = new Map<FunctionDefinition, number>();
  /** Every class that can have instances, for the interfaces that are implemented by having their methods. */
  readonly classes: HeapObject[] = [];
  /** The functions that can be called as methods of library values, by name. */
  readonly extensions = new Map<string, Value>();
  readonly stepsByFile = new Map<SourceFile, number>();
  readonly methodsByName = new Map<string, HeapObject[]>();
  /** Files in which the analysis gave up. */
  readonly abandoned = new Set<string>();
  /** Functions that modules and specimens made or registered, still to be started. */
  readonly backlog: Backlog = { functions: [], registrations: [] };
  /** Then no handler of an imported file can lead to a finding. */
  reportsOnTestsOnly = false;
  root = newRoot(this.backlog, 0);

  /** `settings` are the values in the project's `.properties` files. */
  constructor(
    readonly settings: ReadonlyMap<string, string>,
    readonly eachSource: boolean,
  ) {
    this.detections = new Detections(eachSource);
  }
}

export interface Backlog {
  functions: HeapObject[];
  registrations: Registration[];
}

export interface Registration {
  function: HeapObject;
  handler: Handler;
  route?: string;
  isEntryPoint: boolean;
  hasAuthentication: boolean;
}

/** One start of the analysis: a module's top level, or a function with nothing known of its caller. */
export interface Root {
  readonly backlog: Backlog;
  readonly startedAt: number;
  /** Counts evaluations, so that limits are the same on every machine. */
  steps: number;
  readonly stack: FunctionDefinition[];
  /** How many calls have been followed into a function that was already running. */
  recursions: number;
  readonly catchers: { junction: Junction; thrown: Value[] }[];
  loopDepth: number;
  servesClient: boolean;
  /** It need not follow a costly call again. A handler, and a module's top level, follow every call. */
  takesShortcuts: boolean;
  /** Bits of `SEEN`. */
  seen: number;
}

export const SEEN = { authentication: 1, input: 2, sink: 4, prototypeCheck: 8, unfollowedCall: 16, librarySink: 32 };

export function newRoot(backlog: Backlog, startedAt: number): Root {
  return {
    backlog,
    startedAt,
    steps: 0,
    stack: [],
    recursions: 0,
    catchers: [],
    loopDepth: 0,
    servesClient: false,
    takesShortcuts: false,
    seen: 0,
  };
}

/** Past this many steps, a root follows no more calls. */
export const STEP_BUDGET = 40_000;
/** Past this many, it is abandoned. */
export const STEP_LIMIT = 2_000_000;
/** Past this many at its top level, or in all its roots together, a file is abandoned. */
export const FILE_STEP_LIMIT = 5_000_000;

export interface Frame {
  readonly run: Run;
  readonly file: SourceFile;
  readonly scope: HeapObject;
  readonly definition?: FunctionDefinition;
  readonly exit?: Junction;
  readonly loops: { label?: string; exit: Junction; next?: Junction }[];
  readonly yielded?: HeapObject;
  /** Set when a framework called this function, and takes what it returns. */
  readonly handler?: Handler;
}

/** A call with its arguments evaluated. An assignment to a name is matched as a call of it with one argument. */
export interface Invocation {
  readonly at: Span;
  readonly name: string;
  readonly receiver?: Value;
  readonly args: readonly Value[];
  readonly named?: ReadonlyMap<string, Value>;
  /** What was spread in at positions or names that are not known. */
  readonly spread?: Value;
  readonly site?: Call;
}

export function stepAt({ file }: Frame, { start, end }: Span, previous?: Step): Step {
  return { path: file.path, start, end, previous, touchesTarget: file.isTarget || previous?.touchesTarget === true };
}

/** Adds a place to the trace of whatever data the value holds. */
export function passingThrough(frame: Frame, at: Span, value: Value): Value {
  return mapTaints(value, ({ origin, label, safeFor, marks, trace }) => ({
    origin,
    label,
    safeFor,
    marks,
    trace: stepAt(frame, at, trace),
  }));
}
