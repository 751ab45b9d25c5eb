// The state of one analysis, and of the entry point and the call that it is in.
import type { Span } from "../core/document";
import type { Call, FunctionDefinition, Module } from "../languages/ir";
import type { Handler } from "../rules/framework";
import type { Rulebook } from "./api";
import type { CostlyRecord } from "./costlyCalls";
import { Cuts } from "./cuts";
import { Detections } from "./detections";
import type { Visits } from "./following";
import type { HeapObject } from "./heap";
import type { IdleRecord } from "./idleCalls";
import { isTooMuch } from "../core/tooMuch";
import { type Limits, OutOfTimeError } from "./limits";
import type { SiblingRecord } from "./siblings";
import { Store, type Junction } from "./store";
import type { Summary } from "./summaries";
import type { Step } from "./taint";
import type { UnreadFile } from "./unreadFiles";
import { mapTaints, type Value } from "./value";

export interface SourceFile {
  readonly path: string;
  readonly module: Module;
  readonly rules: Rulebook;
  /** The project's file behind each import specifier that has one. */
  readonly links: Map<string, SourceFile>;
  /** The same, for files that could not be analysed. */
  readonly unreadImports: Map<string, string>;
  /** Such files whose names it may use with no import. */
  readonly unreadNeighbours: readonly UnreadFile[];
  /** The files of its package, or else just itself. */
  readonly parts: readonly SourceFile[];
  /** It is reported on, and not just read because a target imports it. */
  readonly isTarget: boolean;
  /** What a change under review wrote in it. */
  readonly edits: readonly Span[];
  readonly isTest: boolean;
  /** Its variables, once it has started loading. */
  scope?: HeapObject;
  /** It has put an authentication check in front of the routes that it adds from now on. */
  hasAuthenticatingMiddleware?: boolean;
}

export interface EntryPointSpan extends Span {
  path: string;
  route?: string;
  /** Its route or else its name, by which it is known from one version of the code to the next. */
  label: string;
  hasAuthentication: boolean;
  risk: number;
}

/** Why the analysis gave up in a file. With an `error`, the fault is Assay's own. */
export interface Abandonment {
  path: string;
  error?: string;
}

export interface RunOptions {
  /** The values in the project's `.properties` files. */
  settings: ReadonlyMap<string, string>;
  /** Reports a flaw once for each way in which input gets there, and not just once. */
  eachSource: boolean;
  limits: Limits;
  isOutOfTime: () => boolean;
}

const SHARE_OF_RESERVE = 1 / 24;
/** There are many tests, and what is found in them does not count. */
const SHARE_OF_A_TEST = 1 / 16;

export class Run {
  readonly store = new Store((steps) => (this.root.steps += steps));
  readonly globals = this.store.lastingly(() => this.store.allocate("object"));
  readonly detections: Detections;
  readonly cuts = new Cuts();
  readonly entryPoints: EntryPointSpan[] = [];
  readonly summaries = new Map<HeapObject, Map<string, Summary>>();
  readonly idleCalls = new Map<HeapObject, Map<string, IdleRecord>>();
  readonly costlyCalls = new Map<FunctionDefinition, CostlyRecord>();
  readonly siblingCalls = new Map<FunctionDefinition, SiblingRecord>();
  readonly visits = new Map<FunctionDefinition, Visits>();
  readonly timesStarted = new Map<FunctionDefinition, number>();
  /** Every class that can have instances, for the interfaces that are implemented by having their methods. */
  readonly classes: HeapObject[] = [];
  /** The functions that can be called as methods of library values, by name. */
  readonly extensions = new Map<string, Value>();
  readonly stepsByFile = new Map<SourceFile, number>();
  readonly methodsByName = new Map<string, HeapObject[]>();
  readonly abandoned = new Map<string, Abandonment>();
  /** Functions that modules and specimens made or registered, still to be started. */
  readonly backlog: Backlog = { functions: [], registrations: [] };
  /** Then no handler of an imported file can lead to a finding. */
  reportsOnTestsOnly = false;
  readonly settings: RunOptions["settings"];
  readonly eachSource: boolean;
  readonly limits: Limits;
  /** How much of `limits.reserveSteps` is gone. */
  reserveSpent = 0;
  root: Root;

  constructor(private readonly options: RunOptions) {
    ({ settings: this.settings, eachSource: this.eachSource, limits: this.limits } = options);
    this.detections = new Detections(this.eachSource);
    this.root = newRoot(this.backlog, 0, this.limits.mostSteps);
  }

  /** For the next root: its own, and a share of what is left of the reserve. */
  stepsAllowed(file: SourceFile, isTest: boolean): number {
    const { usualSteps, mostSteps, reserveSteps, fileSteps } = this.limits;
    if ((this.stepsByFile.get(file) ?? 0) > fileSteps) return 0;
    return isTest
      ? usualSteps * SHARE_OF_A_TEST
      : mostSteps + Math.max(reserveSteps - this.reserveSpent, 0) * SHARE_OF_RESERVE;
  }

  checkTime(): void {
    if (this.options.isOutOfTime()) throw new OutOfTimeError();
  }

  /** The file is listed as skipped, and the other files keep their findings. */
  abandon({ path }: SourceFile, error: unknown): void {
    if (error instanceof OutOfTimeError) throw error;
    if (!this.abandoned.get(path)?.error)
      this.abandoned.set(path, isTooMuch(error) ? { path } : { path, error: String(error) });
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
  steps: number;
  /** Past this many steps it follows no call. */
  readonly mostSteps: number;
  /** Those that are running, outermost first. `path` is the caller's. */
  readonly calls: { definition: FunctionDefinition; invocation: Invocation; path: string }[];
  /** How many calls have been followed into a function that was already running. */
  recursions: number;
  readonly catchers: { junction: Junction; thrown: Value[] }[];
  loopDepth: number;
  servesClient: boolean;
  /** It starts in a test, whose findings do not count and whose callees are analysed on their own. */
  isTest: boolean;
  /** The label of the entry point that it belongs to. */
  entry?: string;
  /** It, or the root that made its function, has read a client's input. */
  hasInput: boolean;
  /** It need not follow a costly call again. A handler, and a module's top level, follow every call. */
  takesShortcuts: boolean;
  /** Bits of `SEEN`. */
  seen: number;
}

export const SEEN = { authentication: 1, input: 2, sink: 4, prototypeCheck: 8, unfollowedCall: 16, librarySink: 32 };

export function newRoot(backlog: Backlog, startedAt: number, mostSteps: number): Root {
  return {
    backlog,
    startedAt,
    steps: 0,
    mostSteps,
    calls: [],
    recursions: 0,
    catchers: [],
    loopDepth: 0,
    servesClient: false,
    isTest: false,
    entry: undefined,
    hasInput: false,
    takesShortcuts: false,
    seen: 0,
  };
}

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

export function stepAt({ file }: Frame, { start, end }: Span, previous?: Step, pastedInto?: string): Step {
  const { path, isTarget, edits } = file;
  const firstPaste = previous?.firstPaste ?? (pastedInto === undefined ? undefined : `${path} ${start}`);
  return {
    path,
    start,
    end,
    previous,
    touchesTarget: isTarget || previous?.touchesTarget === true,
    touchesEdit: previous?.touchesEdit === true || edits.some((edit) => edit.start < end && start < edit.end),
    pastedInto,
    firstPaste,
  };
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
