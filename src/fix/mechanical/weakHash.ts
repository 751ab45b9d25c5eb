import { PASSWORD_NAME } from "../../rules/shared";
import type { SyntaxNode } from "../../languages/syntax";
import type { UncheckedFix } from "../candidate";
import { definitionAt } from "./code/definitions";
import { type CallSyntax, callOf, FUNCTION, isWrapper, literalText, memberOf, unwrapped } from "./code/expressions";
import { comesFrom, GLOBAL } from "./code/origins";
import type { ParsedFile } from "./code/parsedFile";
import { definitionsOf, isVariable, mentionsOf } from "./code/variables";
import { refuse } from "./refusal";
import { onlyCallAt, replace, type Site } from "./site";

const BY_ALGORITHM = "{crypto.createHash,hashlib.new}";
const BY_FUNCTION = "hashlib.{md5,sha1}";
const WEAK_ALGORITHM = /^(md[245]|sha-?1?)$/i;
const HASH_METHOD = /^(update|digest|hexdigest)$/;
const PRINTER = `{${GLOBAL}.{print,console.*},logging.**}`;
const KEYED_METHOD = /^(has|get|set|add|delete|discard|setdefault)$/;
const NEW_COLLECTION = /^(new (Map|Set)(<.*>)?\(\)|(set|dict)\(\)|\{\})$/;
const PASSWORD = new RegExp(PASSWORD_NAME, "i");

/** Every digest changes, in its length too, so nothing outside the file may depend on one. */
export function strongerHash(site: Site): UncheckedFix {
  const { file } = site;
  const namesWeakAlgorithm = ({ callee, args }: CallSyntax) =>
    WEAK_ALGORITHM.test(literalText(args[0]) ?? "") && comesFrom(file, callee, BY_ALGORITHM);
  const isWeakFunction = ({ callee, receiver }: CallSyntax) =>
    receiver !== undefined && comesFrom(file, callee, BY_FUNCTION);
  const call =
    onlyCallAt(
      site,
      (found) => !HASH_METHOD.test(found.name.text) && [namesWeakAlgorithm, isWeakFunction].some((is) => is(found)),
    ) ?? refuse("it is not a call of crypto or hashlib that names the algorithm");
  const digest = new DigestUses(file);
  if (!digest.staysHere(call.node)) refuse("the digest may be stored, compared, sent or used as a key");
  if ([...call.args, ...digest.inputs].some((input) => mayBePassword(file, input, new Set()))) {
    refuse("a password needs a slow hash");
  }
  const [algorithm] = call.args;
  return {
    description: "Use SHA-256. The digest changes and grows longer.",
    changes: [
      algorithm && namesWeakAlgorithm(call)
        ? replace({ start: algorithm.start + 1, end: algorithm.end - 1 }, "sha256")
        : replace(call.name, "sha256"),
    ],
  };
}

class DigestUses {
  /** What `update` is given on the way. */
  readonly inputs: SyntaxNode[] = [];

  constructor(private readonly file: ParsedFile) {}

  /** Whether the hash, or its digest, is only printed or used as a key in a collection of this file. */
  staysHere(node: SyntaxNode): boolean {
    const parent = this.file.parentOf(node);
    const outer = callOf(this.file.parentOf(parent));
    if (parent.type === "expression_statement") return true;
    if (isWrapper(parent)) return this.staysHere(parent);
    if (/^(interpolation|template_substitution)$/.test(parent.type)) return this.staysHere(this.file.parentOf(parent));
    if (outer?.receiver === node) {
      if (outer.name.text === "update") this.inputs.push(...outer.args);
      return HASH_METHOD.test(outer.name.text) && this.staysHere(outer.node);
    }
    if (outer?.args.includes(node) && comesFrom(this.file, outer.callee, PRINTER)) return true;
    const collection = collectionKeyedBy(this.file, node);
    if (collection) return this.isOwnCollection(collection);
    const variable = node.role === "value" ? parent.field("name") : node.role === "right" && parent.field("left");
    const reads = variable && variable.start < node.start && readsOfPrivate(this.file, variable, node);
    return Array.isArray(reads) && reads.every((read) => this.staysHere(read));
  }

  /** It starts empty, and its keys are never listed or handed on. */
  private isOwnCollection(name: SyntaxNode): boolean {
    const { file } = this;
    const [only] = isVariable(file, name) ? definitionsOf(file, name) : [];
    if (only?.kind !== "value" || !NEW_COLLECTION.test(unwrapped(only.value).text)) return false;
    const isLookUp = (read: SyntaxNode) => {
      const parent = file.parentOf(read);
      const keys = [...parent.children, ...(callOf(file.parentOf(parent))?.args ?? [])];
      return keys.some((key) => collectionKeyedBy(file, key) === read);
    };
    return readsOfPrivate(file, name, only.value)?.every(isLookUp) ?? false;
  }
}

function collectionKeyedBy(file: ParsedFile, key: SyntaxNode): SyntaxNode | undefined {
  const parent = file.parentOf(key);
  if (key.role === "index" || key.role === "subscript") return memberOf(parent)?.object;
  const isMembership = parent.tokens.some((token) => token === "in" || token === "not in");
  if (isMembership && /^(comparison_operator|binary_expression)$/.test(parent.type)) {
    return parent.children[0] === key ? parent.children[1] : undefined;
  }
  const call = callOf(file.parentOf(parent));
  return call?.args[0] === key && KEYED_METHOD.test(call.name.text) ? call.receiver : undefined;
}

/** Nothing, unless the variable only ever has this value and is not meant for other files. */
function readsOfPrivate(file: ParsedFile, variable: SyntaxNode, value: SyntaxNode): SyntaxNode[] | undefined {
  const [only, ...others] = isVariable(file, variable) ? definitionsOf(file, variable) : [];
  if (only?.kind !== "value" || only.value !== value || others.length > 0) return undefined;
  const statement = file.parentOf(file.parentOf(value));
  const isAttribute = file.enclosing(value, /^(class|function)_definition$/).type === "class_definition";
  const isSetting = file.language === "python" && /^[A-Z]/.test(variable.text);
  const isShared = file.parentOf(statement).type === "export_statement" || isAttribute || isSetting;
  if (isShared || statement.type.startsWith("assignment")) return undefined;
  return mentionsOf(file, variable.text, variable).filter((mention) => !definitionAt(file, mention));
}

function mayBePassword(file: ParsedFile, input: SyntaxNode, seen: Set<SyntaxNode>): boolean {
  if (seen.has(input)) return false;
  seen.add(input);
  const nodes = file.within(input);
  const names = [...nodes, ...file.enclosing(input, FUNCTION).fields("name")];
  const definitions = nodes.filter((node) => isVariable(file, node)).flatMap((node) => definitionsOf(file, node));
  return (
    names.some(({ text }) => PASSWORD.test(text)) ||
    definitions.some((definition) => definition.kind === "value" && mayBePassword(file, definition.value, seen))
  );
}
