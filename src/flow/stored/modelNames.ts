// Which model a call on a database is about.
import type { Call, Expression, Member } from "../../languages/ir";
import { takesModel } from "../../rules/access/storedData";
import type { ModelSource } from "../../rules/storage/operation";
import { writtenName } from "../evaluator/names";
import type { Frame, Invocation } from "../run";
import type { HeapObject } from "../state/heap";
import { UNKNOWN, type Value } from "../state/value";
import { isRecordData } from "../state/taint";
import { modelInLabel } from "./columns";
import { nameOfClass, recordClassOf } from "./recordClasses";

export interface NamedModel {
  name: string;
  /** Its class, if the project has one. */
  type?: HeapObject;
}

/** Links of a chain that stand between a model and the call. */
const BUILDS_QUERY =
  /^(objects|_default_manager|query|newQuery|all|first|last|latest|oldest|unscoped|distinct|select|reload|lock|not|withTrashed|createQueryBuilder|As[A-Z]\w+|lean)$/;
/** As in a repository that serves every model. */
const NAMES_NO_MODEL = /^_?(self|this|cls|klass|model|entity|table|record|repo(sitory)?|session|db)$/i;
const HOLDS_MODELS = /^(this|self|client|tx|trx|em|query|models?|ctx|context)$|prisma|db|database|orm|mongo|repo/i;

export function modelOf(frame: Frame, source: ModelSource, call: Invocation): NamedModel | undefined {
  if (typeof source === "object") return { name: source.store };
  const { site, receiver = UNKNOWN } = call;
  if (source === "argument") return modelNamedBy(frame, site?.args[0]?.value);
  if (source === "callee") return modelNamedBy(frame, site?.callee);
  if (source === "table") return site && tableInChain(frame, site);
  if (source === "data") return undefined;
  const holder = site?.callee.kind === "member" ? site.callee.object : undefined;
  return modelOfRecord(receiver) ?? (holder && modelInChain(frame, holder));
}

/** For a model's class, a record or a query. */
export function modelOfRecord(value: Value): NamedModel | undefined {
  const type = recordClassOf(value);
  const loaded = value.taints.find(isRecordData);
  const name = nameOfClass(type) ?? (loaded && modelInLabel(loaded.label));
  return name === undefined ? undefined : { name, type };
}

function modelInChain(frame: Frame, link: Expression): NamedModel | undefined {
  if (link.kind === "typed") return modelInChain(frame, link.value);
  const name = writtenName(link) ?? "";
  const inner = link.kind === "call" ? link.callee : link;
  const named = link.kind === "call" ? tableNamedBy(frame, link) : undefined;
  if (named) return named;
  // With no arguments, a call is a relation, such as `user.posts()`, unless it is a scope of a class.
  const isScope = inner.kind === "member" && /^[A-Z]/.test(writtenName(inner.object) ?? "");
  const isStep = BUILDS_QUERY.test(name) || (link.kind === "call" && (link.args.length > 0 || isScope));
  if (!isStep && link.kind === "member" && !mayHoldModel(link)) return undefined;
  if (!isStep) return link.kind === "call" ? { name } : modelNamedBy(frame, link);
  return inner.kind === "member" ? modelInChain(frame, inner.object) : undefined;
}

/** A client of another service has a `create` too, as in `chat.completions.create`. */
function mayHoldModel({ object, name }: Member): boolean {
  return /^[A-Z]/.test(name) || HOLDS_MODELS.test(writtenName(object) ?? "");
}

/** In `select(fields).from(table)`, the later call decides. */
function tableInChain(frame: Frame, link: Expression): NamedModel | undefined {
  if (link.kind !== "call") return undefined;
  return (
    tableNamedBy(frame, link) ?? (link.callee.kind === "member" ? tableInChain(frame, link.callee.object) : undefined)
  );
}

function tableNamedBy(frame: Frame, link: Call): NamedModel | undefined {
  const name = writtenName(link) ?? "";
  const given = link.args[0]?.value;
  if (!given || !takesModel(name)) return undefined;
  // As in `Array.from`.
  if (name === "from" && link.callee.kind === "member" && /^[A-Z]/.test(writtenName(link.callee.object) ?? ""))
    return undefined;
  // On a query that has its table already, these take fields.
  const mayTakeFields = /^(select|insert|update|delete)$/i.test(name);
  const isOnQuery = link.callee.kind === "member" && link.callee.object.kind === "call";
  return mayTakeFields && (isOnQuery || given.kind === "literal") ? undefined : modelNamedBy(frame, given);
}

function modelNamedBy(frame: Frame, node: Expression | undefined): NamedModel | undefined {
  if (node?.kind === "literal") {
    const name = /^(?:[\w\\]+[.\\])?(\w+)(?: as \w+)?$/i.exec(String(node.value))?.[1];
    return name === undefined ? undefined : { name };
  }
  // `User.class` names a class, and `&User{}` makes an instance of one.
  if (node?.kind === "member" && node.name === "class") return modelNamedBy(frame, node.object);
  if (node?.kind === "call") return node.isNew ? modelNamedBy(frame, node.callee) : undefined;
  const root = node?.kind === "member" ? node.object : node;
  const isVariable = node && (root?.kind === "name" || root?.kind === "import");
  const value = isVariable ? frame.run.evaluator.evaluate(frame, node) : UNKNOWN;
  const name = typeof value.constant === "string" ? value.constant : node && writtenName(node);
  return modelOfRecord(value) ?? (name && !NAMES_NO_MODEL.test(name) ? { name } : undefined);
}
