// Reads annotations, attributes and decorators. One that the project composes of others stands for those too.
import { groupBy } from "../../../core/groupBy";
import { writtenName } from "../../../flow/evaluator/names";
import type { HeapObject } from "../../../flow/state/heap";
import type { Decorator } from "../../../languages/ir";
import type { Named } from "../../../rules/routing/controllers";
import type { Inspector, Surroundings } from "../../inspector";
import { isNamed, type NotedCall, Recorder } from "../recorder";
import { functionIn } from "../values";

export interface Annotation extends NotedCall {
  /** The class or function that it is written on. */
  holder?: HeapObject;
}

const MAX_COMPOSITION = 4;

export class Annotations {
  /** Notes the calls in their arguments. */
  readonly recorder: Recorder;
  private readonly known = new Map<HeapObject, Annotation[]>();
  /** By name, the annotations on each annotation type of the project's. */
  private readonly types: Map<string, { where: Surroundings; decorators: Decorator[] }[]>;
  private reading: Decorator | undefined;

  /** `library` is a pattern for the calls that a decorator of the project's may be made of. */
  constructor(
    readonly inspector: Inspector,
    library?: string,
  ) {
    this.recorder = new Recorder(inspector, {
      notes: (call) =>
        !functionIn(call.callee) && (call.site === this.reading || (!!library && isNamed(call, library))),
      hear() {},
    });
    const declared = inspector.files.flatMap((file) =>
      file.module.declaredOnly.flatMap((statement) => {
        const type = statement.kind === "evaluate" && statement.value.kind === "assign" && statement.value.value;
        return type && type.kind === "class" ? { ...type.definition, where: { file } } : [];
      }),
    );
    this.types = groupBy(declared, ({ name }) => name);
  }

  /** Those on a class or a function. */
  on(object: HeapObject): Annotation[] {
    const where = object.class ?? object.closure;
    if (!where?.definition.decorators[0]) return [];
    const found =
      this.known.get(object) ??
      this.read(where, where.definition.decorators).map((read) => ({ ...read, holder: object }));
    this.known.set(object, found);
    return found;
  }

  read(where: Surroundings, decorators: readonly Decorator[], depth = 0): Annotation[] {
    return decorators.flatMap((decorator) => {
      const { calls } = this.recorder;
      const before = calls.length;
      this.reading = decorator;
      this.recorder.valueOf(where, decorator);
      const own = calls.slice(before);
      const [type] = depth < MAX_COMPOSITION ? (this.types.get(writtenName(decorator) ?? "") ?? []) : [];
      const parts = type ? this.read(type.where, type.decorators, depth + 1) : [];
      const place = { path: where.file.path, start: decorator.start, end: decorator.end };
      const outer = own.at(-1);
      // What the outer one is given takes the place of the inner one's defaults.
      const given = (part: Annotation) =>
        outer && part.args.length === 0 ? { args: outer.args, named: new Map([...part.named, ...outer.named]) } : {};
      return [...own, ...parts.map((part) => ({ ...part, ...given(part) }))].map((found) => ({ ...found, place }));
    });
  }
}

export function only(annotations: readonly Annotation[], { api }: Named): Annotation[] {
  return annotations.filter((annotation) => isNamed(annotation, api));
}
