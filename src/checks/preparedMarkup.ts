// Whether what a template prints without escaping has been made into HTML on purpose.
import type { SyntaxNode } from "../languages/syntax";

const CLEANS = /saniti[sz]e|DOMPurify|escapeHtml|\bxss\(/i;
const NAME = /[A-Za-z_$][\w$]*/g;
const DECLARATIONS = /^(variable_declarator|function_declaration|method_definition|pair|assignment_expression)$/;
/** As `rendered_body`, `safeMarkup` or `qr_code`. */
const NAMES_PREPARED_TEXT =
  /(?<![a-z])(?:(?:safe|clean|sanitized|rendered|formatted|highlighted|linkified|parsed|marked\w*|markdown|qr)(?:_|[A-Z])|diff\b)/;
const MOST_STEPS = 4;

/** `root` is that of a component's script. A name only makes a finding less sure. */
export function judgeRawOutput(output: string, root: SyntaxNode | undefined): "cleaned" | "prepared" | "raw" {
  if (root && isCleanedInScript(output.replace(/^(v-html=|\{@html)/, ""), root)) return "cleaned";
  return NAMES_PREPARED_TEXT.test(output) ? "prepared" : "raw";
}

/** Follows the expression's first name through the script's declarations. */
function isCleanedInScript(expression: string, root: SyntaxNode): boolean {
  const declarations = declarationsIn(root);
  let names = expression.match(NAME)?.slice(0, 1) ?? [];
  for (let step = 0; step < MOST_STEPS; step++) {
    const texts = [...new Set(names)].flatMap((name) => declarations.get(name) ?? []);
    if (texts.some((text) => CLEANS.test(text))) return true;
    names = texts.flatMap((text) => text.match(NAME) ?? []);
  }
  return false;
}

const known = new WeakMap<SyntaxNode, Map<string, string[]>>();

function declarationsIn(root: SyntaxNode): Map<string, string[]> {
  const declarations = known.get(root) ?? new Map<string, string[]>();
  const waiting = known.has(root) ? [] : [root];
  known.set(root, declarations);
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const name = DECLARATIONS.test(node.type) && node.children[0]?.text.replace(/^this\.|\.value$/g, "");
    if (name) declarations.set(name, [...(declarations.get(name) ?? []), node.text]);
    for (const child of node.children) waiting.push(child);
  }
  return declarations;
}
