// Templates that a framework finds by name, and Blade's ways of writing PHP.
import { GLOBALS, type Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, block, callGlobal, evaluate, name, UNKNOWN } from "../build";
import { runScript } from "./includes";
import { argumentNodes, plainText } from "./knownText";
import { globalVariable, type PhpLowering } from "./scope";

/** Starts the specifier of a view. */
export const VIEW = "view:";

export function viewFiles(specifier: string): string[] {
  const view = specifier
    .slice(VIEW.length)
    .replace(/\.php$/, "")
    .replaceAll(".", "/");
  return [
    `resources/views/${view}.blade.php`,
    ...["resources/views", "views", "Views"].map((folder) => `${folder}/${view}.php`),
  ];
}

/** `{{ }}` escapes what it prints, and so stays text. Every replacement is as long as what it replaces. */
export function bladeCode(text: string): string {
  return text
    .replace(/\{\{--[^]*?--\}\}/g, (comment) => " ".repeat(comment.length))
    .replace(/(?<!@)\{!!([^]*?)!!\}/g, "<?=$1?> ")
    .replace(/@php(?!\s*\()\b([^]*?)@endphp/g, "<?  $1?>     ");
}

/** `view("name", $data)->with("key", $value)` runs that template with those variables. */
export function viewCall(lowering: PhpLowering, node: SyntaxNode): Expression | undefined {
  if (!isView(node)) return undefined;
  const [first, second] = argumentNodes(node);
  const text = plainText(first);
  const share = (data: SyntaxNode | undefined): Expression =>
    data ? callGlobal(node, "<merge>", name(node, GLOBALS), lowering.expression(data)) : UNKNOWN;
  if (node.field("name")?.text !== "with") {
    return block([evaluate(share(second)), evaluate(runScript(lowering, node, VIEW + text))], UNKNOWN);
  }
  const shared = text && second ? assign(node, globalVariable(node, text), lowering.expression(second)) : share(first);
  return block([evaluate(shared)], lowering.expression(node.field("object")));
}

function isView(node: SyntaxNode | undefined): boolean {
  if (!node?.type.endsWith("call_expression")) return false;
  const called = (node.field("function") ?? node.field("name"))?.text;
  if (called === "with") return isView(node.field("object"));
  const isRendering = called === "view" || (called === "make" && node.field("scope")?.text === "View");
  return isRendering && /^[\w./-]+$/.test(plainText(argumentNodes(node)[0]) ?? "");
}
