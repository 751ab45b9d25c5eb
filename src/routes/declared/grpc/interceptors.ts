// The interceptors that a Go program gives its gRPC server, its gateway and its Connect handlers.
import { UNKNOWN, type Value } from "../../../flow/state/value";
import { GRPC } from "../../../rules/routing/remoteCalls";
import type { Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { functionsCalling, importing } from "../callers";
import { instanceOf, methodOf } from "../classes";
import { type NotedCall, Recorder } from "../recorder";
import { filterStep, statedStep } from "../steps";
import { functionIn, itemsOf } from "../values";

export class Interceptors {
  readonly ofServer: Step[];
  readonly ofConnect: Step[];
  readonly ofGateway: Step[];
  /** The code that makes the server has been read. */
  readonly areKnown: boolean;
  private readonly recorder: Recorder;

  constructor(private readonly inspector: Inspector) {
    const { ofServer, ofConnect, ofGateway, makesServer, adapts, callsDirectly } = GRPC;
    const starts = new RegExp(
      [ofServer, ofConnect, ofGateway, makesServer, callsDirectly].map(({ source }) => source).join("|"),
    );
    this.recorder = new Recorder(inspector, {
      notes: ({ name, callee }) =>
        callsDirectly.test(name) || (!functionIn(callee) && (starts.test(name) || adapts.test(name))),
      hear() {},
    });
    const usesLibrary = importing(GRPC.imports);
    for (const start of functionsCalling(inspector, starts, usesLibrary)) this.recorder.runWithGiven(start);
    const { calls } = this.recorder;
    this.areKnown = calls.length > 0;
    [this.ofServer, this.ofConnect] = [this.stepsOf(ofServer), this.stepsOf(ofConnect)];
    const isDirect = calls.some(({ name }) => callsDirectly.test(name));
    this.ofGateway = [...this.stepsOf(ofGateway), ...(isDirect ? [] : this.ofServer)];
  }

  /** Of several servers in one program, it is not known which has a service. */
  private stepsOf(option: RegExp): Step[] {
    const all = this.recorder.calls.filter(({ name }) => option.test(name));
    const calls = all.filter((call) => all.find(({ site }) => site === call.site) === call);
    const isOnlyOne = new Set(calls.map(({ place }) => place.path)).size === 1;
    return calls.flatMap((call) =>
      call.args.flatMap((given) => this.stepsFor(given, { ...call, isConditional: call.isConditional || !isOnlyOne })),
    );
  }

  private stepsFor(given: Value, call: NotedCall): Step[] {
    return itemsOf(given).flatMap((interceptor): Step[] => {
      const adapter = this.recorder.behind(interceptor);
      if (adapter) {
        const isSelective = adapter.names.some((name) => /selector/.test(name));
        return adapter.args.flatMap((inner) =>
          this.stepsFor(inner, { ...call, isConditional: call.isConditional || isSelective }),
        );
      }
      const [object] = interceptor.objects;
      const own = functionIn(interceptor) ?? (object && methodOf(object, "WrapUnary"));
      if (!own?.closure) return interceptor.apis.length > 0 || object ? [] : [statedStep(call, "unknown")];
      const { owner, definition } = own.closure;
      const receiver = own === object ? owner && instanceOf(this.inspector, owner) : interceptor;
      // One that takes only what comes next gives the function that runs.
      const made =
        definition.parameters.length === 1 ? functionIn(this.recorder.run(own, [UNKNOWN], receiver)) : undefined;
      const name = (own === object ? definition.name : owner?.class?.definition.name) || call.name;
      return [filterStep({ ...call, name }, made ?? own, receiver)];
    });
  }
}
