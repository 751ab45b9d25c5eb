// A mapper's method has no body. It runs the SQL that is declared for it, with some of its arguments pasted in.
import type { FunctionDefinition, Parameter } from "../../languages/ir";
import { ANY_ITEM, MAPPED_STATEMENT, type MappedStatement, type Paste, pastesIn } from "../../rules/mappedStatement";
import { evaluateArguments } from "../evaluator/arguments";
import { readMember } from "../evaluator/members";
import { writtenName } from "../evaluator/names";
import { concatenate } from "../evaluator/operators";
import type { Frame } from "../run";
import { anyItem, asText, hasShape } from "../state/contents";
import type { Closure } from "../state/heap";
import { constantValue, UNKNOWN, type Value } from "../state/value";
import { checkCall } from "./sinks";

const DECLARES_SQL = /^(Select|Insert|Update|Delete)$/;
/** What a statement may call a method's only parameter. */
const LONE_PARAMETER = /^(list|collection|array|_parameter)$/;

/** For a frame whose parameters have just been bound. */
export function checkMappedStatement(frame: Frame, closure: Closure): void {
  const { definition, owner, file } = closure;
  if (!owner?.class?.definition.isAbstract || definition.parameters.length === 0) return;
  const { models } = file.rules.named(MAPPED_STATEMENT);
  const statement =
    models.sinks.length > 0 && (annotatedStatement(frame, definition) ?? listedStatement(frame, closure));
  if (!statement) return;
  const { path, pastes, edits = [] } = statement;
  const inStatement = { ...frame, file: { ...file, path, edits } };
  for (const paste of pastes) {
    const pieces = [constantValue(paste.before), valueOf(frame, definition, paste), constantValue(paste.after)];
    checkCall(inStatement, models, { at: paste, name: "", args: [concatenate(frame.run.store, pieces)] });
  }
}

function annotatedStatement(frame: Frame, { decorators }: FunctionDefinition): MappedStatement | undefined {
  const annotation = decorators.find((decorator) => DECLARES_SQL.test(writtenName(decorator) ?? ""));
  if (!annotation) return undefined;
  const { args, named } = evaluateArguments(frame, annotation.args);
  const sql = asText(frame.run.store, args[0] ?? named?.get("value") ?? UNKNOWN).text ?? "";
  const { start, end } = annotation;
  const { path, edits } = frame.file;
  return { path, edits, pastes: pastesIn(sql).map((paste) => ({ ...paste, start, end })) };
}

function listedStatement({ run }: Frame, { definition, owner, file }: Closure): MappedStatement | undefined {
  const ownName = owner?.class?.definition.name;
  const mapper = file.module.provides.find((name) => name === ownName || name.endsWith(`.${ownName}`));
  return run.world.lookUp("statement", `${mapper}.${definition.name}`);
}

function valueOf(frame: Frame, { parameters }: FunctionDefinition, paste: Paste): Value {
  const [first = "", ...fields] = paste.names;
  const held = ({ name }: Parameter): Value => frame.scope.get(name) ?? UNKNOWN;
  const read = (holder: Value, name: string): Value =>
    name === ANY_ITEM ? anyItem(frame.run.store, holder) : readMember(frame, parameters[0] ?? paste, holder, name);
  const isMeant = (parameter: Parameter, position: number): boolean =>
    [nameInStatement(parameter) ?? parameter.name, `param${position + 1}`, `arg${position}`].includes(first);
  const meant = parameters.find(isMeant);
  if (meant) return fields.reduce(read, held(meant));
  const [lone, other] = parameters;
  if (!lone || other || nameInStatement(lone) !== undefined) return UNKNOWN;
  // The fields of a lone object need no prefix, and a lone text goes by any name.
  const isWhole = LONE_PARAMETER.test(first) || !hasShape(held(lone), "object", "map");
  return (isWhole ? fields : paste.names).reduce(read, held(lone));
}

function nameInStatement({ decorators }: Parameter): string | undefined {
  const given = decorators.find((decorator) => writtenName(decorator) === "Param")?.args[0]?.value;
  return given?.kind === "literal" ? String(given.value) : undefined;
}
