import type { Expression } from "../../languages/ir";

/** The last name in an expression: `db` in `this.db`, and `getDb` in `getDb()`. */
export function writtenName(node: Expression): string | undefined {
  switch (node.kind) {
    case "name":
    case "member":
      return node.name;
    case "call":
      return writtenName(node.callee);
    case "index":
      return node.key.kind === "literal" ? String(node.key.value) : writtenName(node.object);
    case "typed":
      return writtenName(node.value);
    case "import":
      return node.choices.at(-1)?.member;
    default:
      return undefined;
  }
}

/** The names and constant keys anywhere in an expression, outside the functions that it defines. */
export function namesIn(node: Expression): string[] {
  switch (node.kind) {
    case "name":
      return [node.name];
    case "literal":
      return typeof node.value === "string" && /^\w+$/.test(node.value) ? [node.value] : [];
    case "member":
      return [...namesIn(node.object), node.name];
    case "index":
      return [node.object, node.key].flatMap(namesIn);
    case "call":
      return [node.callee, ...node.args.map(({ value }) => value)].flatMap(namesIn);
    case "list":
      return node.items.flatMap(({ value }) => namesIn(value));
    case "object":
      return node.entries.flatMap(({ value }) => namesIn(value));
    case "template":
      return node.parts.flatMap(namesIn);
    case "binary":
      return [node.left, node.right].flatMap(namesIn);
    case "typed":
      return namesIn(node.value);
    case "import":
      return node.choices.flatMap(({ member }) => member ?? []);
    default:
      return [];
  }
}
