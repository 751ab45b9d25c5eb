import type { CodeCheck } from "../check";
import { namingOf } from "../tree/naming";
import { isLiteral } from "../tree/expressions";
import { expressionOf, statementsOf } from "../tree/statements";

export const stub: CodeCheck = {
  name: "stub",
  category: "completeness",
  severity: "low",
  title: "A function is only a stub",
  description: `A function does nothing, or returns a fixed value, under a TODO or FIXME; or it only throws to say
that it is not written yet. A method that throws so that subclasses must override it is left alone.`,
  advice: "Write the function, or remove it.",
  skipsTests: true,
  on: ["function"],
  find(node, source) {
    const body = node.field("body");
    if (!body && source.language !== "ruby") return;
    const statements = statementsOf(source, body).map((statement) => expressionOf(source, statement));
    const [only, second] = statements.filter((part) => !source.is(part, "string") && part.text !== "...");
    if (second) return;
    const naming = namingOf(source, node);
    if (!naming || THROWS_FOR_OTHERS.test(naming.name)) return;
    const { masked } = source;
    const text = masked.text.slice(node.start, masked.lineEnd(masked.lineAt(node.end)));
    const throws = only !== undefined && (source.is(only, "throw") || only.text.startsWith("panic("));
    const isEmpty = (value = only?.children[0]) =>
      !value || isLiteral(source, source.unwrap(value)) || /^(\[\]|\{\})$/.test(value.text);
    const isPlaceholder = !only || throws || (source.is(only, "return") && isEmpty());
    const isMarked = isPlaceholder && UNFINISHED.test(text);
    const mayBeAbstract = naming.owner !== undefined && source.language !== "csharp";
    const saysSo =
      throws &&
      (/not yet implemented|not implemented yet/i.test(text) || (!mayBeAbstract && NOT_IMPLEMENTED.test(only.text)));
    if (!isMarked && !saysSo) return;
    const name = node.field("name") ?? source.firstLineOf(node);
    return {
      at: name,
      explanation: `${source.show(name)} is marked as unfinished, and ${throws ? "fails when it is called" : "does no work"}.`,
    };
  },
};

const THROWS_FOR_OTHERS = /(not_?|un)implemented/i;
const UNFINISHED = /\b(TODO|FIXME)\b\W*(\(\w+\)\W*)?($|.*\b(implement|stub|write|finish|fill in|complete|add))/im;
const NOT_IMPLEMENTED = /NotImplemented(Error|Exception)(\(\))?;?$|["'](not implemented|unimplemented)\W/i;
