// Writes a query and its parameters in JavaScript or Python.
import type { SyntaxNode } from "../../../languages/syntax";
import { callOf } from "../code/expressions";
import type { ParsedFile } from "../code/parsedFile";
import { isBuiltIn } from "../code/variables";
import { refuse } from "../refusal";
import { isPasted, type Pasted, type Piece } from "./stringPieces";

const NEEDS_NO_BRACKETS =
  /^(identifier|attribute|subscript|call|string|number|integer|(member|subscript|call|parenthesized)_expression)$/;
const BREAKS_A_TEMPLATE = /["`{}\\\n]/;

export class QueryWriter {
  private readonly isPython: boolean;

  /** `place` is where the parameters will stand. */
  constructor(
    private readonly file: ParsedFile,
    private readonly place: SyntaxNode,
  ) {
    this.isPython = file.language === "python";
  }

  query(sql: string): string {
    if (!sql.includes("\n") || /["`]|\$\{/.test(sql)) return JSON.stringify(sql);
    return this.isPython ? `"""${sql}"""` : `\`${sql}\``;
  }

  list(values: string[]): string {
    return this.isPython ? `(${values.join(", ")}${values.length === 1 ? "," : ""})` : `[${values.join(", ")}]`;
  }

  integer({ node }: Pasted): string {
    return this.builtIn("int", node);
  }

  /** The very text that stood between the quotes. A driver would give a number, a list or an object another meaning. */
  text(pieces: Piece[]): string {
    const [first] = pieces;
    if (!first) return '""';
    if (pieces.length === 1 && isPasted(first) && this.isText(first.node)) return first.node.text;
    const fitsTemplate = (piece: Piece) =>
      isPasted(piece)
        ? piece.conversion === "interpolation" && !BREAKS_A_TEMPLATE.test(piece.node.text)
        : !BREAKS_A_TEMPLATE.test(piece);
    if (pieces.every(fitsTemplate) && (this.isPython || pieces.length > 1)) return this.template(pieces);
    const start = isPasted(first) && first.conversion === "sum" ? [""] : [];
    return [...start, ...pieces]
      .map((piece) => (isPasted(piece) ? this.term(piece) : JSON.stringify(piece)))
      .join(" + ");
  }

  private template(pieces: Piece[]): string {
    const opening = this.isPython ? "{" : "${";
    const inside = pieces.map((piece) => (isPasted(piece) ? `${opening}${piece.node.text}}` : piece)).join("");
    return this.isPython ? `f"${inside}"` : `\`${inside}\``;
  }

  private term({ node, conversion }: Pasted): string {
    const operand = NEEDS_NO_BRACKETS.test(node.type) ? node.text : `(${node.text})`;
    switch (conversion) {
      case "sum":
        return operand;
      case "interpolation":
        return this.builtIn(this.isPython ? "format" : "String", node);
      case "%s":
        return this.builtIn("str", node);
      default:
        return `"${conversion.slice(0, 2)}" % ${operand}`;
    }
  }

  private builtIn(name: string, argument: SyntaxNode): string {
    if (!isBuiltIn(this.file, name, this.place)) refuse(`the file gives the name ${name} another meaning`);
    return `${name}(${argument.text})`;
  }

  private isText(node: SyntaxNode): boolean {
    const converter = this.isPython ? "str" : "String";
    const isConverted = callOf(node)?.callee.text === converter && isBuiltIn(this.file, converter, node);
    return isConverted && node.type !== "new_expression";
  }
}
