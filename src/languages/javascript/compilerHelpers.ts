// Published packages are often what TypeScript, Babel or esbuild wrote. Their helpers are lowered to what they stand for.
import type { Span } from "../../core/document";
import type { Argument, Expression } from "../ir";
import { assign, block, call, callMethod, evaluate, literal, member, name, UNKNOWN } from "../build";

/** Nothing, unless the name is a helper's and the arguments are as a compiler writes them. */
export function compilerHelper(at: Span, helper: string, args: Argument[]): Expression | undefined {
  if (!helper.startsWith("_")) return undefined;
  const values = args.map(({ value }) => value);
  const [first = UNKNOWN, second = UNKNOWN] = values;
  const last = values.at(-1) ?? UNKNOWN;
  const onObject = (method: string, ...given: Expression[]): Expression =>
    callMethod(at, name(at, "Object"), method, ...given);
  switch (helper.replace(/^_+|\d+$/g, "")) {
    case "importDefault":
    case "interopRequireDefault":
      return { kind: "object", entries: [{ key: literal("default"), value: defaultOf(first), ...spanOf(at) }] };
    case "importStar":
    case "interopRequireWildcard":
    case "toConsumableArray":
    case "slicedToArray":
      return first;
    case "asyncToGenerator":
      return asAsync(first);
    case "awaiter":
      return last.kind === "function" ? callMethod(at, asAsync(last), "call", first) : undefined;
    case "generator": {
      // Each call runs one step of a state machine, and the second sees what the first assigned.
      const step = { ...call(at, last, []), receiver: first };
      return last.kind === "function" ? block([evaluate(step)], step) : undefined;
    }
    case "createClass":
      return block(
        values.slice(1).flatMap((list) => definitions(at, first, list).map(evaluate)),
        first,
      );
    case "inherits":
      return onObject("setPrototypeOf", first, second);
    case "extends":
      // TypeScript's joins two classes, and Babel's copies fields.
      return onObject(helper.startsWith("__") ? "setPrototypeOf" : "assign", ...values);
    case "assign":
    case "objectSpread":
      return onObject("assign", ...values);
    case "exportStar":
      return onObject("assign", second, first);
    case "spreadArray":
      return callMethod(at, first, "concat", second);
    default:
      return undefined;
  }
}

/** A module's default export, or the module itself if it has none. */
export function defaultOf(module: Expression): Expression {
  if (module.kind !== "import") return module;
  return { ...module, choices: module.choices.map((choice) => ({ ...choice, member: "default" })), orWhole: true };
}

function asAsync(value: Expression): Expression {
  if (value.kind === "assign") return { ...value, value: asAsync(value.value) };
  return value.kind === "function" ? { ...value, definition: { ...value.definition, isGenerator: undefined } } : value;
}

/** A list such as `[{ key: "open", value: function () {} }]`. */
function definitions(at: Span, owner: Expression, list: Expression): Expression[] {
  return (list.kind === "list" ? list.items : []).flatMap(({ value }) => {
    const [key, method] = value.kind === "object" ? value.entries.map((entry) => entry.value) : [];
    return key?.kind === "literal" && method ? assign(at, member(at, owner, String(key.value)), method) : [];
  });
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}
