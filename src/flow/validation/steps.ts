// The steps by which libraries build a schema.
import type { Constraint, SchemaStep } from "../../rules/constraint";
import {
  type Allowance,
  allOf,
  ANYTHING,
  anyOf,
  combined,
  HARMLESS,
  nestedIn,
  NO_SCHEMA,
  type Schema,
  schemaOf,
  TEXT,
} from "./allowance";
import { kindsProvedBy } from "../library/alphabet";
import { select } from "../library/conditions";
import { exactItems, hasShape } from "../state/contents";
import { ANY_KEY } from "../state/heap";
import { allowanceOfJsonSchema } from "./jsonSchema";
import type { Frame, Invocation } from "../run";
import { acceptedBy, schemaOfFunction } from "./trials";
import { holdsInput, type Value } from "../state/value";

export interface StepContext {
  frame: Frame;
  call: Invocation;
  constraint: Constraint;
  /** The schema that the step is called on, or that the step before it gave. */
  base: Schema | undefined;
  /** What an operand stands for: a schema, a type, a class with declared fields, or a validating function. */
  read(operand: Value): Schema;
}

export const SCHEMA_STEPS: Record<Exclude<SchemaStep, "annotated">, (context: StepContext) => Schema> = {
  /** It changes nothing that matters here, as a bound on the length does. */
  same: ({ base }) => base ?? NO_SCHEMA,

  text: ({ base }) => narrower(base, TEXT),

  /** A number, a date, an identifier, or one of the program's own choices. */
  harmless: ({ base, call }) => narrower(base, call.args.some(holdsInput) ? ANYTHING : HARMLESS),

  /** It accepts any text, and makes something harmless of it. */
  coerces: () => ({ accepts: ANYTHING, gives: HARMLESS }),

  matches: ({ base, call, constraint }) => {
    const pattern = constraint.format ?? select(call, constraint)[0]?.constant;
    const use = constraint.format ? "matchesWhole" : (constraint.use ?? "matches");
    return narrower(base, typeof pattern === "string" ? { safeFor: kindsProvedBy(pattern, use) } : ANYTHING);
  },

  /** An object whose fields take the place of those with the same names. */
  fields: ({ base = NO_SCHEMA, call, constraint, read }) => {
    const [shape] = select(call, constraint);
    if (!shape) return base;
    const added = read(shape);
    // Fields that are not known may replace any of the others.
    if (added === NO_SCHEMA) return NO_SCHEMA;
    return combined([base, added], ([own = ANYTHING, more]) => ({
      ...own,
      fields: { ...own.fields, ...more?.fields },
    }));
  },

  /** The operand is the schema of the property that the call is named after, as a procedure's `input` is. */
  property: ({ base = NO_SCHEMA, call, constraint, read }) => {
    const [operand] = select(call, constraint);
    const added = combined([operand ? read(operand) : NO_SCHEMA], ([side = ANYTHING]) => nestedIn([call.name], side));
    return combined([base, added], allOf);
  },

  /** It refuses fields that it does not list. */
  closed: (context) =>
    ifAllListed(context, ({ accepts, gives }) => ({ accepts: closed(accepts), gives: closed(gives) })),
  /** It drops them. */
  strips: (context) => ifAllListed(context, ({ accepts, gives }) => ({ accepts, gives: closed(gives) })),
  /** It keeps them. */
  open: ({ base = NO_SCHEMA }) => combined([base], ([side = ANYTHING]) => ({ ...side, isClosed: undefined })),

  /** A list of any of the operands, or with none, of what it is called on. */
  items: (context) => {
    const given = operandsOf(context);
    const item = given.length > 0 ? combined(given, anyOf) : (context.base ?? NO_SCHEMA);
    return combined([item], ([items]) => ({ safeFor: 0, items }));
  },

  either: (context) => combined(operandsOf(context), anyOf),

  all: (context) => combined([context.base ?? NO_SCHEMA, ...operandsOf(context)], allOf),

  /** Each operand gets what the one before it gives. */
  pipes: (context) => [context.base ?? NO_SCHEMA, ...operandsOf(context)].reduce(piped),

  /** A function says whether the value is valid. */
  tests: ({ frame, call, constraint, base }) => {
    const callee = select(call, constraint).find((operand) => operand.constant === undefined);
    return piped(base ?? NO_SCHEMA, schemaOf(callee ? acceptedBy(frame, { at: call.at, callee }) : ANYTHING));
  },

  /** A function gives the value that is used, or throws. */
  transforms: ({ frame, call, constraint, base = NO_SCHEMA }) => {
    const [callee] = select(call, constraint);
    if (!callee) return base;
    const { accepts, gives } = schemaOfFunction(frame, { at: call.at, callee, given: base.gives });
    return { accepts: isAsGiven(base) ? allOf([base.accepts, accepts]) : base.accepts, gives };
  },

  /** What does not fit is replaced or left out, and is not refused. */
  forgives: ({ base = NO_SCHEMA }) => ({ accepts: ANYTHING, gives: base.gives }),

  jsonSchema: ({ call, constraint }) => schemaOf(allowanceOfJsonSchema(select(call, constraint)[0])),
};

function narrower(base: Schema | undefined, allowance: Allowance): Schema {
  return piped(base ?? NO_SCHEMA, schemaOf(allowance));
}

function piped(first: Schema, second: Schema): Schema {
  const accepts = isAsGiven(first) ? allOf([first.accepts, second.accepts]) : first.accepts;
  return { accepts, gives: isAsGiven(second) ? allOf([first.gives, second.gives]) : second.gives };
}

/** It does not convert the value itself. */
function isAsGiven({ accepts, gives }: Schema): boolean {
  return accepts.safeFor === gives.safeFor;
}

function closed(allowance: Allowance): Allowance {
  return { ...allowance, isClosed: true };
}

function ifAllListed({ base = NO_SCHEMA, call }: StepContext, close: (schema: Schema) => Schema): Schema {
  const hasUnknownFields = call.args[0]?.objects.some((shape) => shape.get(ANY_KEY));
  return base.gives.fields && !hasUnknownFields ? close(base) : base;
}

/** A list among them counts for its items. */
function operandsOf({ call, constraint, read }: StepContext): Schema[] {
  const operands = select(call, constraint);
  const listed = operands.flatMap((operand) => (hasShape(operand, "list") && exactItems(operand)) || operand);
  return listed.map(read);
}
