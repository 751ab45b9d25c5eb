// A value that was escaped, quoted or joined for SQL would be taken letter for letter as a parameter.
import type { SyntaxNode } from "../../../languages/syntax";
import { ANY_KEY, type ValueOrigin, definitionAt, parametersOf } from "../code/definitions";
import { alternativesOf, type CallSyntax, callOf, entryOf, keyOf, memberOf, unwrapped } from "../code/expressions";
import { comesFrom, GLOBAL } from "../code/origins";
import type { ParsedFile } from "../code/parsedFile";
import { definitionsOf, functionNamed, isVariable, resultsOf } from "../code/variables";
import type { Site } from "../site";
import { isPasted, piecesOf } from "./stringPieces";

const SQL_QUOTING = /['\\]/;
const CONSTANT = /^(number|integer|float|true|false|null|undefined|none|this)$/;
const CONTAINER = /^(object|array|dictionary|list|tuple|pair|keyword_argument|binary_expression|binary_operator)$/;
/** These give back what they are given, or a part of it. */
const PASSING_FUNCTION = `{${GLOBAL}.{String,str,input,decodeURIComponent,URL,URLSearchParams,JSON.parse},json.loads,url.parse,querystring.parse}`;
const PASSING_METHOD =
  /^(get|get_json|getlist|get_argument|json|formData|header|param|trim(Start|End)?|[lr]?strip|to(Lower|Upper)Case|lower|upper|toString|slice|substring|split|decode|encode)$/;
/** What these give holds no quote, whatever they are given. */
const QUOTELESS = `{${GLOBAL}.{Number,parseInt,parseFloat,int,float,len,Date,Math},crypto,hashlib,bcrypt,bcryptjs,uuid,secrets,datetime,time}{,.**}`;
const PREPARES_FOR_SQL = /escap|quot|saniti[sz]|slashes|literal|\.(join|replace|replaceAll|sub)\(/i;

/** As far as the file shows, and beyond it as far as the finding's trace does. */
export function isPlainData({ file, trace, path }: Site, value: SyntaxNode): boolean {
  const stepsElsewhere = trace.filter((step) => step.path !== path);
  return new History(file).isPlain(value) && !stepsElsewhere.some(({ quote }) => PREPARES_FOR_SQL.test(quote));
}

class History {
  private readonly seen = new Set<SyntaxNode>();
  private readonly searched = new Set<string>();

  constructor(private readonly file: ParsedFile) {}

  readonly isPlain = (expression: SyntaxNode): boolean => {
    const node = unwrapped(expression);
    if (this.seen.has(node) || CONSTANT.test(node.type) || node.type === "property_identifier") return true;
    this.seen.add(node);
    const pieces = piecesOf(node);
    if (pieces) return pieces.every((piece) => (isPasted(piece) ? this.isPlain(piece.node) : !SQL_QUOTING.test(piece)));
    const parts = alternativesOf(node) ?? (CONTAINER.test(node.type) ? valuesIn(node) : undefined);
    if (parts) return parts.every(this.isPlain);
    const call = callOf(node);
    if (call) return this.givesPlain(call);
    const member = memberOf(node);
    if (member) return this.hasPlain(member.object, member.key) && this.isDefinedPlain(node);
    return isVariable(this.file, node) && this.isDefinedPlain(node);
  };

  /** A key that is not known may be any. */
  private hasPlain(object: SyntaxNode, key = ANY_KEY): boolean {
    if (this.searched.has(`${object.start} ${object.end} ${key}`)) return true;
    this.searched.add(`${object.start} ${object.end} ${key}`);
    const mayBeSame = (other = ANY_KEY) => other === key || [other, key].includes(ANY_KEY);
    const writes = this.file.nodes.flatMap((node) => {
      const member = memberOf(node);
      const isSame = member?.object.text === object.text && mayBeSame(member.key);
      return (isSame && definitionAt(this.file, node)?.definition) || [];
    });
    return this.isPlain(object) && writes.every((write) => this.definesPlain(write));
  }

  private isDefinedPlain(node: SyntaxNode): boolean {
    return definitionsOf(this.file, node).every((definition) => this.definesPlain(definition));
  }

  private givesPlain({ callee, name, receiver, args }: CallSyntax): boolean {
    const local = functionNamed(this.file, callee);
    if (local) return resultsOf(this.file, local).every(this.isPlain);
    if (comesFrom(this.file, callee, QUOTELESS)) return true;
    const passesOn =
      comesFrom(this.file, callee, PASSING_FUNCTION) ||
      (receiver !== undefined && PASSING_METHOD.test(name.text) && this.isPlain(receiver));
    return passesOn && args.every(this.isPlain);
  }

  private definesPlain(definition: ValueOrigin): boolean {
    if (definition.kind === "value") {
      const { value, keys } = definition;
      return keys.length > 0 ? this.hasPlain(value, keys[0]) : this.isPlain(value);
    }
    if (definition.kind === "parameter") return this.argumentsFor(definition).every(this.isPlain);
    return definition.kind === "import" || definition.kind === "empty";
  }

  /** What the calls in this file give a parameter. A callback's come from the list or the promise that calls it. */
  private argumentsFor({ owner, index, name }: ValueOrigin & { kind: "parameter" }): SyntaxNode[] {
    const holder = this.file.parentOf(owner);
    const taker = callOf(this.file.parentOf(holder));
    if (taker) return taker.receiver && /^(map|flatMap|forEach|then)$/.test(taker.name.text) ? [taker.receiver] : [];
    const label = owner.field("name") ?? holder.field("name") ?? holder.field("left") ?? holder.field("key");
    const functionName = (label && memberOf(label)?.key) ?? label?.text;
    const position = index - Number(/^(self|cls)$/.test(parametersOf(owner)[0]?.text ?? ""));
    return this.file.nodes.flatMap((node) => {
      const call = callOf(node);
      if (!call || call.name.text !== functionName) return [];
      return entryOf(call.args, name) ?? call.args.filter((argument) => !keyOf(argument))[position] ?? [];
    });
  }
}

function valuesIn(node: SyntaxNode): SyntaxNode[] {
  return node.type === "keyword_argument" ? node.fields("value") : node.children;
}
