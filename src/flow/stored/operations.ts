// Calls that load or store records, as the rules describe them.
import type { Operation, RecordOperation, ViewOperation } from "../../rules/storage/operation";
import { withType } from "../evaluator/declaredTypes";
import { holds, select } from "../library/conditions";
import { fill } from "../library/filling";
import type { Frame, Invocation } from "../run";
import { addAnywhere, partsOf } from "../state/contents";
import { join, objectValue, taintedValue, UNKNOWN, type Value, withText } from "../state/value";
import { isLostRecordData, recordTaint } from "./columns";
import { modelOf } from "./modelNames";
import { nameOfClass, ownClassOf, recordClassOf } from "./recordClasses";
import { applyStatement } from "./statements";
import { type Destination, destinationAt } from "./destinations";
import { writeField, writeRecord } from "./writes";
import { callBack } from "../library/carrying";
import { storedField } from "./reads";
import { saveForm } from "./forms";
import { declareValidation, fieldsListedIn } from "./declarations";
import { isInstance } from "../state/heap";
import { isLiveInput } from "../state/taint";

const RUNS_SQL: Operation = { api: "**", does: "run" };

/** Notes what a library's call stores, and gives what it loads. */
export function storedDataOf(frame: Frame, operations: readonly Operation[], call: Invocation): Value | undefined {
  const { site, receiver, at, name } = call;
  if (operations.length > 0) return applyOperations(frame, operations, call);
  return site?.orField && receiver ? storedField(frame, at, receiver, name) : undefined;
}

/** A function of the project's that is given SQL is taken to run it. Its summary does not see the text. */
export function withStatementRun(frame: Frame, call: Invocation, result: Value): Value {
  const rows = call.args.some(({ text }) => text)
    ? applyOperations(frame, [RUNS_SQL], { ...call, receiver: undefined })
    : undefined;
  return rows ? join(result, rows) : result;
}

/** Calls the functions among the arguments with the rows, and gives those. */
export function withRows(frame: Frame, call: Invocation, rows: Value): Value {
  for (const callback of call.args) {
    const parameters = callback.objects[0]?.closure?.definition.parameters;
    const args = parameters?.map(({ name }) => (/^err/i.test(name) ? UNKNOWN : rows));
    if (args) callBack(frame, callback, call, args);
  }
  return rows;
}

/** The text is that of a prepared statement. */
export function withStoredData(result: Value, stored: Value): Value {
  const both = join(result, stored);
  return stored.text === undefined ? both : withText(both, stored.text);
}

export function withoutLostData(value: Value): Value {
  return value.taints.some(isLostRecordData)
    ? taintedValue(value.taints.filter((taint) => !isLostRecordData(taint)))
    : value;
}

function applyOperations(frame: Frame, operations: readonly Operation[], call: Invocation): Value | undefined {
  if (frame.file.isTest) return undefined;
  let loaded: Value | undefined;
  for (const operation of operations) {
    if (!holds(frame, operation.when, call)) continue;
    if (operation.does === "render") render(frame, operation, call);
    else if (operation.does === "validate") declareValidation(frame, call);
    else if (operation.does === "saveForm") saveForm(frame, call.at, call.receiver ?? UNKNOWN, operation.input);
    else if (!("model" in operation)) loaded ??= applyStatement(frame, operation, call);
    else if (operation.does === "load") loaded ??= load(frame, operation, call);
    else if (operation.does !== "delete") save(frame, operation, call);
  }
  return loaded;
}

function load(frame: Frame, operation: RecordOperation, call: Invocation): Value | undefined {
  const { data, field } = operation;
  const target = typeof data === "object" ? select(call, data)[0] : undefined;
  const model = modelOf(frame, operation.model, call);
  const name = nameOfClass(target?.objects[0] && ownClassOf(target.objects[0])) ?? model?.name;
  if (name === undefined) return undefined;
  const records = taintedValue([recordTaint(frame.file, call.at, name)]);
  if (field !== undefined) {
    const key = constantIn(call, operation.field);
    return key === undefined ? undefined : partsOf(records, key.replace(/\W/g, ""));
  }
  if (typeof data !== "object") return model?.type ? withType(frame, objectValue(model.type), records) : records;
  if (target && recordClassOf(target)) forgetSearchedFields(frame, target);
  else if (target) fill(frame, call, data.argument, records);
  return undefined;
}

/** What a model's instance held said what to look for. A field with no value is known to hold a stored one. */
function forgetSearchedFields({ run: { store } }: Frame, { objects }: Value): void {
  for (const record of objects.filter((each) => isInstance(each) && !each.frozen)) {
    for (const [key, held] of record.entries())
      if (held.taints.some(isLiveInput)) store.write(record.cell(key), undefined);
  }
}

function save(frame: Frame, operation: RecordOperation, call: Invocation): void {
  const model = modelOf(frame, operation.model, call);
  if (!model && operation.model !== "data") return;
  const listed = operation.limitedTo ? fieldsListedIn(model?.type?.specimen, operation.limitedTo) : undefined;
  writeData(frame, destinationAt(frame, call.at, model, listed), operation, call);
}

function render(frame: Frame, operation: ViewOperation, call: Invocation): void {
  const model =
    constantIn(call, operation.view) ?? (operation.isNamedAfterAction ? frame.definition?.name : undefined) ?? "";
  writeData(frame, { ...destinationAt(frame, call.at, undefined), model, view: call.at }, operation, call);
}

function writeData(
  frame: Frame,
  to: Destination,
  { data, field }: RecordOperation | ViewOperation,
  call: Invocation,
): void {
  const name = constantIn(call, field);
  for (const value of data === "named" ? [namedArguments(frame, call)] : data ? select(call, data) : []) {
    if (field === undefined) writeRecord(frame, to, value);
    else if (name !== undefined) writeField(frame, to, name, value);
  }
}

function namedArguments({ run: { store } }: Frame, { named, spread }: Invocation): Value {
  if (!named && !spread) return UNKNOWN;
  const fields = store.allocate("map");
  named?.forEach((value, name) => (fields.cell(name).value = value));
  if (spread) addAnywhere(store, fields, spread);
  return objectValue(fields);
}

function constantIn(call: Invocation, argument: RecordOperation["field"]): string | undefined {
  const constants = argument === undefined ? [] : select(call, { argument }).map(({ constant }) => constant);
  return constants.find((constant) => typeof constant === "string");
}
