import type { SyntaxNode } from "../../analysis/syntax";
import type { Span } from "../../core/document";
import type { Change } from "../candidate";

/** The syntax at a finding. */
export interface Site {
  language: string;
  root: SyntaxNode;
  /** The nodes that overlap the finding, outer before inner. */
  nodes: SyntaxNode[];
  /** The calls among them: first those inside the finding, then those around it. */
  calls: Call[];
}

export interface Call {
  node: SyntaxNode;
  /** The last name of the callee: `query` in `pool.query`. */
  name: SyntaxNode;
  /** What stands before that name. */
  receiver?: SyntaxNode;
  args: SyntaxNode[];
}

const CALLS = new Set(["call_expression", "call", "method_invocation"]);

export function siteAt(language: string, root: SyntaxNode, span: Span): Site {
  const nodes = descendants(root, ({ start, end }) => start < span.end && end > span.start);
  const calls = nodes.flatMap((node) => callOf(node) ?? []);
  const isInside = ({ node }: Call) => node.start >= span.start && node.end <= span.end;
  const around = calls.filter((call) => !isInside(call)).at(-1);
  return { language, root, nodes, calls: [...calls.filter(isInside), ...(around ? [around] : [])] };
}

export function descendants(node: SyntaxNode, enters: (child: SyntaxNode) => boolean = () => true): SyntaxNode[] {
  return node.children.filter(enters).flatMap((child) => [child, ...descendants(child, enters)]);
}

export function replace({ start, end }: Span, text: string): Change {
  return { start, end, text };
}

export function insertAfter({ end }: Span, text: string): Change {
  return { start: end, end, text };
}

function callOf(node: SyntaxNode): Call | undefined {
  if (!CALLS.has(node.type)) return undefined;
  const callee = node.field("function") ?? node;
  const name = callee.field("property") ?? callee.field("attribute") ?? callee.field("name") ?? callee;
  return { node, name, receiver: callee.field("object"), args: node.field("arguments")?.children ?? [] };
}
