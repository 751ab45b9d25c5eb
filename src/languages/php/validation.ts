// Laravel's `$request->validate([...])` throws unless each field passes its rules.
import type { Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, block, callGlobal, callMethod, evaluate, literal, member } from "../build";
import { argumentNodes, plainText } from "./knownText";
import type { PhpLowering } from "./scope";

const STRICT_RULE =
  /['"|](integer|numeric|boolean|uuid|ulid|alpha(_num|_dash)?|(in|digits|digits_between):[^'"|]*)['"|]|\bRule::(in|enum)\(/;
const READERS = ["input", "get", "query", "post"];

/** Adds to such a call that the fields with a strict rule are harmless, in its result and in the request. */
export function withValidation(lowering: PhpLowering, node: SyntaxNode, call: Expression): Expression {
  const holder = node.field("object");
  if (node.field("name")?.text !== "validate" || holder?.type !== "variable_name") return call;
  const [rules] = argumentNodes(node);
  const fields = (rules?.childrenOfType("array_element_initializer") ?? []).flatMap(({ children: [key, value] }) =>
    STRICT_RULE.test(value?.text ?? "") ? (plainText(key) ?? []) : [],
  );
  if (fields.length === 0) return call;
  const [result, request] = [lowering.temporary(node), lowering.expression(holder)];
  const values = fields.flatMap((field) => [
    member(node, result, field),
    member(node, request, field),
    ...READERS.map((reader) => callMethod(node, request, reader, literal(field))),
  ]);
  return block([assign(node, result, call), callGlobal(node, "<validated>", ...values)].map(evaluate), result);
}
