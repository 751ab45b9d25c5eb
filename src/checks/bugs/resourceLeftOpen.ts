import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import type { Language } from "../../languages";
import { calleeOf, invocationOf } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { usesOf, variableOf } from "../tree/variables";

export const resourceLeftOpen: CodeCheck = {
  name: "resource-left-open",
  category: "completeness",
  severity: "medium",
  title: "A resource is never closed",
  description: `A function opens a file, a connection or a response, uses it, and neither closes it nor hands it to
other code. One that is returned, stored or passed to an unknown function is left alone.`,
  advice: "Close it on every path: with a with, using or try-with-resources block, a defer, or a finally.",
  languages: ["javascript", "python", "java", "go", "csharp", "ruby"],
  skipsTests: true,
  on: ["call", "new"],
  find(node, source) {
    const call = invocationOf(source, node);
    if (!call || !OPENERS[source.language]?.test(calleeOf(call)) || node.field("block")) return;
    const scope = source.enclosing(node, "function");
    if (!scope || (call.name === "open" && !call.receiverText && /\b(def|import) open\b/.test(source.root.text)))
      return;
    const holder = source.parentOf(source.wrapped(outermostWrapper(source, node)));
    const name = holder && source.is(holder, "declarator", "assignment") ? firstNameOf(source, holder) : undefined;
    if (name && (variableOf(source, name)?.scope !== scope || isManaged(source, name))) return;
    const uses = name ? usesOf(source, name.text, scope).filter((use) => use !== name) : [node];
    if (!uses.every((use) => isOnlyBorrowed(source, use))) return;
    return {
      at: source.firstLineOf(node),
      explanation: `Nothing in this function closes what ${source.show(node)} opens.`,
    };
  },
};

const OPENERS: Partial<Record<Language, RegExp>> = {
  javascript: /^fs\.(openSync|promises\.open)$/,
  python: /^((io\.|codecs\.|gzip\.)?open|(sqlite3|psycopg2|pymysql)\.connect)$/,
  java: /^(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile|ZipFile|DriverManager\.getConnection|Files\.new(Buffered\w+|\w+Stream))$/,
  go: /^(os\.(Open|Create|OpenFile)|http\.(Get|Post|PostForm)|net\.Dial)$/,
  csharp: /^(FileStream|SqlConnection|File\.(Open(Read|Write|Text)?|Create(Text)?|AppendText))$/,
  ruby: /^File\.open$/,
};

const WRAPS = /^(Buffered\w+|(Input|Output)Stream(Reader|Writer)|Print(Writer|Stream)|Scanner|Stream(Reader|Writer))$/;
const BORROWS =
  /^((json|yaml|pickle)\.\w*(load|dump)\w*|(io|ioutil)\.(ReadAll|Copy|WriteString)|fmt\.Fprint\w*|json\.New(De|En)coder|fs\.(read|write|fstat)Sync)$/;
const READS_OR_WRITES =
  /^(read|write|print|append|flush|seek|next|hasNext|execute|cursor|commit|prepare|createStatement|newLine|puts|each|gets|stat|open$)/i;

function outermostWrapper(source: SourceTree, opened: SyntaxNode): SyntaxNode {
  let outer = source.is(source.parentOf(opened), "await") ? (source.parentOf(opened) ?? opened) : opened;
  for (
    let call = takerOf(source, outer);
    call && WRAPS.test(invocationOf(source, call)?.name ?? "");
    call = takerOf(source, outer)
  ) {
    outer = call;
  }
  return outer;
}

/** The call that has the node as an argument. */
function takerOf(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  const list = source.parentOf(source.wrapped(node));
  return list?.role === "arguments" ? source.parentOf(list) : undefined;
}

function firstNameOf(source: SourceTree, holder: SyntaxNode): SyntaxNode | undefined {
  const target = holder.field("name") ?? holder.field("left");
  const first = target?.type === "expression_list" ? target.children[0] : target;
  return source.is(first, "name") && first?.text !== "_" ? first : undefined;
}

function isManaged(source: SourceTree, name: SyntaxNode): boolean {
  const around = source.ancestorsOf(name).slice(0, 3);
  return around.some((outer) => outer.type === "resource" || outer.tokens.includes("using"));
}

function isOnlyBorrowed(source: SourceTree, use: SyntaxNode): boolean {
  const parent = source.parentOf(use);
  if (!parent) return false;
  if (parent.field("field")?.text === "Body") return isOnlyBorrowed(source, parent);
  if (/^Status(Code)?$/.test(parent.field("field")?.text ?? "")) return true;
  if (source.is(parent, "forEach") || parent.type === "for_in_clause") return true;
  const method = invocationOf(source, source.is(parent, "member") ? source.parentOf(parent) : parent);
  const taker = invocationOf(source, takerOf(source, use));
  const call = source.is(parent, "member") ? source.parentOf(parent) : parent;
  // A cursor or a statement that leaves the function keeps its connection in use.
  const lendsOn =
    /^(cursor|prepare|createStatement)/.test(method?.name ?? "") && source.is(source.parentOf(call), "return");
  if (method?.receiver === use) return READS_OR_WRITES.test(method.name) && !lendsOn;
  // A decoder goes on using what it was made from, unless it is used at once.
  const isKept = taker?.name.startsWith("New") && !source.is(source.parentOf(takerOf(source, use)), "member");
  return taker !== undefined && BORROWS.test(calleeOf(taker)) && !isKept;
}
