import type { SyntaxNode } from "../../../languages/syntax";
import type { UncheckedFix } from "../../candidate";
import { type CallSyntax, FUNCTION } from "../code/expressions";
import { comesFrom, PARAMETER } from "../code/origins";
import type { ParsedFile } from "../code/parsedFile";
import { functionNamed } from "../code/variables";
import { refuse } from "../refusal";
import { insertAfter, onlyCallAt, replace, type Site } from "../site";
import { type Driver, DRIVERS } from "./drivers";
import { isPlainData } from "./plainData";
import { checkPositions, isQuoted } from "./positions";
import { QueryWriter } from "./queryCode";
import { builderOf } from "./queryText";
import { isPasted, type Pasted, piecesOf } from "./stringPieces";
import { HOLE, type Token, tokensOf } from "./tokens";

const REQUEST = `{${PARAMETER}.{req,request},express.Request,flask.request}`;
const REQUEST_FIELD = `${REQUEST}.{params,query,body,args,form,values,json,get_json,GET,POST}.*`;

/** Moves the values that are pasted into a query to the driver's parameters. */
export function bindParameters(site: Site): UncheckedFix {
  const { file } = site;
  const { driver, argument } = queryAt(site);
  const builder = builderOf(file, argument);
  const pieces = piecesOf(builder) ?? refuse("the query is built in a way that is not known");
  const pasted = pieces.filter(isPasted);
  const text = pieces.map((piece) => (isPasted(piece) ? HOLE : piece)).join("");
  if (pasted.length === 0 || text.split(HOLE).length !== pasted.length + 1) refuse("no value is pasted in here");
  const tokens = tokensOf(text);
  checkPositions(tokens);
  if (!pasted.every(({ node }) => isPlainData(site, node))) refuse("a value may already be escaped, quoted or joined");

  const writer = new QueryWriter(file, argument);
  const parameters: string[] = [];
  const parts = tokens.map((token, at) => {
    if (!token.text.includes(HOLE)) return unchanged(token, driver);
    const values = pasted.splice(0, token.text.split(HOLE).length - 1);
    parameters.push(isQuoted(token) ? textCode(token, values, writer) : keyCode(file, values, driver, writer));
    return inPlaceOf(tokens, at, driver.placeholder.replace("n", String(parameters.length)));
  });
  return {
    description: "Pass the values as bound parameters, so that they cannot change the query.",
    changes: [replace(builder, writer.query(parts.join(""))), insertAfter(argument, `, ${writer.list(parameters)}`)],
  };
}

function queryAt(site: Site): { driver: Driver; argument: SyntaxNode } {
  const { file } = site;
  const driverOf = ({ callee }: CallSyntax) =>
    DRIVERS.find(({ language, runs }) => language === file.language && comesFrom(file, callee, runs));
  const call = onlyCallAt(site, (candidate) => candidate.args.length > 0 && driverOf(candidate) !== undefined);
  const driver = call && driverOf(call);
  const [argument, ...others] = call?.args ?? [];
  if (!driver || !argument) refuse("the file does not show that a known driver runs the query");
  if (driver.unless?.test(file.root.text)) refuse("the driver is set to other placeholders");
  const isCallback = (node: SyntaxNode) => FUNCTION.test(node.type) || functionNamed(file, node) !== undefined;
  if (!others.every(isCallback)) refuse("the call may have parameters already");
  return { driver, argument };
}

function unchanged({ source }: Token, { misreads, escapesPercent }: Driver): string {
  if (misreads?.test(source)) refuse("the driver would take a character of the query for a placeholder");
  return escapesPercent ? source.replaceAll("%", "%%") : source;
}

function textCode({ text }: Token, values: Pasted[], writer: QueryWriter): string {
  const constants = text.slice(1, -1).split(HOLE);
  if (constants.some((constant) => constant.includes("'"))) refuse("a value stands beside an escaped quote");
  return writer.text(constants.flatMap((constant, at) => [constant, ...values.slice(at, at + 1)]).filter(Boolean));
}

/** Only a whole number works as a key that comes from a client and has no quotes. */
function keyCode(file: ParsedFile, [value]: Pasted[], { key }: Driver, writer: QueryWriter): string {
  if (!key || !value || !comesFrom(file, value.node, REQUEST_FIELD)) {
    refuse("a value without quotes may be a number, a name, a list or SQL");
  }
  return key === "integer" ? writer.integer(value) : writer.text([value]);
}

/** A quote needs no space between it and a word, but a placeholder does. */
function inPlaceOf(tokens: Token[], at: number, placeholder: string): string {
  const [previous = "", own = "", next = ""] = tokens.slice(at - 1, at + 2).map(({ source }) => source);
  const space = own.slice(0, -own.trimStart().length) || (/\w$/.test(previous) ? " " : "");
  return space + placeholder + (/^\w/.test(next) ? " " : "");
}
