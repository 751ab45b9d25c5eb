// How far calls are followed. Each node that is made renews the steps that may be spent.
import type { FunctionDefinition } from "../../languages/ir";

/** For a call that adds no route, with all that it calls: enough for a constant or a factory's closure. */
const ASIDE = 600;
/** Past this many in one start with no route to show, every call is an aside. */
const IDLE = 30_000;
/** So is the call of a function that has seemed to add routes this often in a row, and has added none. */
const IDLE_CALLS = 2;
/** An aside that has spent this many times its steps is left where it stands. */
const OVERDRAFT = 4;

export class Budget {
  private spent = 0;
  private stepsSeen = 0;
  /** What had been spent when the last node was made, or the start at work began. */
  private renewedAt = 0;
  private nodesThen = 0;
  /** The same for the aside at work, if there is one. */
  private asideAt: number | undefined;
  private readonly idleCalls = new Map<FunctionDefinition, number>();

  constructor(
    private readonly nodes: { readonly length: number },
    private readonly store: { readonly steps: number },
  ) {}

  get isOverdrawn(): boolean {
    return this.asideAt !== undefined && this.spent > Math.max(this.asideAt, this.renewedAt) + ASIDE * OVERDRAFT;
  }

  get isExhausted(): boolean {
    return this.asideAt === undefined ? this.isIdle : this.spent > Math.max(this.asideAt, this.renewedAt) + ASIDE;
  }

  /** The store counts anew for each piece of work. */
  catchUp(): void {
    this.spent += Math.max(this.store.steps - this.stepsSeen, 0);
    this.stepsSeen = this.store.steps;
    if (this.nodes.length > this.nodesThen) [this.renewedAt, this.nodesThen] = [this.spent, this.nodes.length];
  }

  /** For a start, or a module's top level. */
  afresh<Result>(work: () => Result): Result {
    this.catchUp();
    this.renewedAt = this.spent;
    return this.within(undefined, work);
  }

  /** Gives nothing if there is no room. A call that is given a router always has some. */
  call<Result>(
    definition: FunctionDefinition,
    promise: "router" | "routes" | "none",
    work: () => Result,
  ): Result | undefined {
    this.catchUp();
    const idleCalls = this.idleCalls.get(definition) ?? 0;
    const isPromising = promise === "router" || (promise === "routes" && !this.isIdle && idleCalls < IDLE_CALLS);
    if (!isPromising) return this.isExhausted ? undefined : this.within(this.asideAt ?? this.spent, work);
    const { length } = this.nodes;
    const result = this.within(undefined, work);
    this.idleCalls.set(definition, this.nodes.length > length ? 0 : idleCalls + 1);
    return result;
  }

  private get isIdle(): boolean {
    return this.spent > this.renewedAt + IDLE;
  }

  private within<Result>(asideAt: number | undefined, work: () => Result): Result {
    const outer = this.asideAt;
    this.asideAt = asideAt;
    try {
      return work();
    } finally {
      this.asideAt = outer;
    }
  }
}
