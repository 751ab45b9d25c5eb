// Library calls that build a schema, or hold data against one.
import type { Constraint, SchemaUse } from "../../rules/constraint";
import { HTTP_REQUEST, MARKS } from "../../rules/vocabulary";
import { allOf, type Schema } from "./allowance";
import { type Api, distinct } from "../state/api";
import { holds, select } from "../library/conditions";
import { constraintsOn } from "./markers";
import { assume, factsIfWithin, narrowed } from "./narrowing";
import { isRequest } from "../evaluator/operands";
import { specimenOf } from "../evaluator/specimens";
import { allowanceOfRules, factsOfReaders } from "./ruleWords";
import { passingThrough, type Frame, type Invocation } from "../run";
import { SchemaReader } from "./schemaReader";
import { schemaIn, schemaValue } from "./schemaValues";
import { type Fact, withFacts } from "../state/facts";
import { kindsOf } from "../state/taint";
import { answer, madeSafe, objectValue, renamed, UNKNOWN, type Value, withObjects, withTaints } from "../state/value";

/** How many levels of plain objects and classes a schema may be written in. */
const MAX_DEPTH = 4;
/** What a schema gives has the shape that the program chose. */
const SHAPED = { safeFor: kindsOf(["nosql", "model", "prototype"]) };

/** Nothing if the call is no validation, or its schema is not known. `perform` makes the call as any other. */
export function callValidator(
  frame: Frame,
  apis: readonly Api[],
  written: Api,
  call: Invocation,
  perform: () => Value,
): Value | undefined {
  const known = constraintsOn(apis);
  const all = known.length > 0 ? known : written.models.constraints;
  if (all.length === 0) return undefined;
  const constraints = all.filter(({ inDeclaration }) => !inDeclaration);
  const use = constraints.find(({ does, when }) => Object.hasOwn(USES, does) && holds(frame, when, call));
  if (use) return USES[use.does as SchemaUse]({ frame, call, constraint: use, perform });
  const reader = new SchemaReader(frame, MAX_DEPTH);
  if (constraints[0]?.does === "annotated") return call.site && reader.ofAnnotated(call.site);
  const schema = reader.ofCall(constraints, call);
  return schema && renamed(schemaValue(schema), distinct(apis.map(({ result }) => result)));
}

interface Use {
  frame: Frame;
  call: Invocation;
  constraint: Constraint;
  perform(): Value;
}

const USES: Record<SchemaUse, (use: Use) => Value | undefined> = {
  /** Throws unless the data fits, and gives what the schema makes of it. */
  parses: (use) =>
    withSchema(use, (schema, data) => {
      const result = resultOf(use, schema, data);
      assume(use.frame.run.store, data, schema.accepts);
      return result;
    }),

  /** Gives an object that says whether the data fits, under the names that the libraries give its fields. */
  reports: (use) =>
    withSchema(use, (schema, data) => {
      const facts = factsIfWithin(data, schema.accepts);
      const report = use.frame.run.store.allocate("object");
      const result = resultOf(use, schema, data);
      const complaint = use.perform();
      const failure = withTaints(complaint, complaint.taints, { whenTrue: [], whenFalse: facts });
      report.cell("success").value = answer(facts, []);
      report.cell("data").value = report.cell("output").value = result;
      report.cell("error").value = report.cell("issues").value = failure;
      // Joi gives a value whether it fits or not.
      report.cell("value").value = madeSafe(data, SHAPED.safeFor);
      return objectValue(report);
    }),

  /** Answers whether the data fits. */
  answers: (use) => withSchema(use, (schema, data) => answer(factsIfWithin(data, schema.accepts), [])),

  /** Gives an instance of the class that it is called on, whose fields are then narrowed as they are read. */
  makesModel: ({ frame, call, perform }) => {
    const [type] = call.receiver?.objects ?? [];
    return type?.class && withObjects(perform(), [specimenOf(frame, type)]);
  },

  /** Throws unless the request passes the rules in an argument, and gives its fields. */
  appliesRules: ({ frame, call, constraint, perform }) => {
    const { store } = frame.run;
    const allowance = allowanceOfRules(frame, select(call, constraint)[0]);
    const request = [call.receiver, ...call.args].find((operand) => operand?.apis.some(isRequest));
    store.facts = withFacts(store.facts, factsOfReaders(frame, call.at, request?.apis ?? [], allowance));
    return narrowed(store, perform(), allowance);
  },

  /** Gives the data of the first argument, which can then be asked whether it passes the rules. */
  holdsRules: ({ frame, call, constraint, perform }) => {
    const [data = UNKNOWN] = call.args;
    const allowance = allowanceOfRules(frame, select(call, constraint)[0]);
    const isAllOfRequest = data.taints.some(({ marks }) => marks & MARKS.whole);
    const request = isAllOfRequest ? [frame.file.rules.named(HTTP_REQUEST)] : [];
    const whenTrue = [...factsIfWithin(data, allowance), ...factsOfReaders(frame, call.at, request, allowance)];
    return withTaints(renamed(data, perform().apis), data.taints, { whenTrue, whenFalse: [] });
  },

  /** These ask about the rules that the receiver holds, or else about the handler's annotations. */
  isValid: (use) => answer(factsIfValid(use), []),
  isInvalid: (use) => answer([], factsIfValid(use)),
  insists: (use) => {
    const { store } = use.frame.run;
    store.facts = withFacts(store.facts, factsIfValid(use));
    const { receiver = UNKNOWN } = use.call;
    return madeSafe(withTaints(renamed(receiver, use.perform().apis), receiver.taints), kindsOf(["model"]));
  },

  /** A middleware lets the request go on, unless it hands over an error. */
  proceeds: ({ frame: { run }, call }) => {
    if (call.args.length === 0 && run.store.isReachable) run.factsOnProceeding.push(run.store.facts);
    return UNKNOWN;
  },
};

/** The schema is the receiver, or else the first argument that is one. */
function withSchema({ call }: Use, apply: (schema: Schema, data: Value) => Value): Value | undefined {
  const operands = [call.receiver, ...call.args];
  const position = operands.findIndex((operand) => schemaIn(operand));
  const schema = schemaIn(operands[position]);
  const data = call.args.find((_, at) => at + 1 !== position);
  return schema && data && apply(schema, data);
}

function resultOf({ frame, call }: Use, { gives }: Schema, data: Value): Value {
  return narrowed(frame.run.store, passingThrough(frame, call.at, renamed(data, [])), allOf([gives, SHAPED]));
}

function factsIfValid({ frame, call }: Use): readonly Fact[] {
  return call.receiver?.implies?.whenTrue ?? frame.run.deferredFacts;
}
