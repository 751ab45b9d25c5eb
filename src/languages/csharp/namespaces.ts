// A type goes by its simple name. Global and implicit `using` directives lie outside the file, so a front end cannot
// know a type's namespace, and rules that named one would miss it.
import type { Namespaces } from "../ir";
import type { SyntaxNode } from "../syntax";

const PLATFORM_ROOT = /^(System|Microsoft|Newtonsoft)$/;
const PLATFORM_SEGMENTS = new Set(
  `AspNetCore Authentication Authorization Binary CSharp CodeAnalysis Collections Compression Concurrent Configuration
  Cors Cryptography Data Diagnostics DirectoryServices EntityFrameworkCore Extensions Formatters Generic Globalization
  Html Http IO IdentityModel Json Jwt Linq Mail Mvc Net Odbc OleDb Protocols Reflection RegularExpressions Runtime
  SQLite Script Scripting Security Serialization Sockets SqlClient Sqlite Tasks Text Threading Tokens UI Web
  WebControls X509Certificates XPath Xml Xsl`.split(/\s+/),
);

export function isPlatformRoot(segment: string): boolean {
  return PLATFORM_ROOT.test(segment);
}

/** Where the type is in a chain such as `System.IO.File.Exists`. */
export function platformTypePosition(segments: string[]): number {
  const position = segments.findIndex((segment, at) => at > 0 && !PLATFORM_SEGMENTS.has(segment));
  return position < 0 ? segments.length - 1 : position;
}

/** As far as the file itself tells. Code sees its own namespace, those around it, and those that it uses. */
export function namespacesOf(root: SyntaxNode): Namespaces {
  const [declared, used]: [string[], string[]] = [[], []];
  const read = (parent: SyntaxNode | undefined, prefix: string): void => {
    for (const node of parent?.children ?? []) {
      if (node.type === "using_directive") used.push(namespaceUsedBy(node));
      if (!node.type.endsWith("namespace_declaration")) continue;
      const namespace = prefix + (node.field("name")?.text ?? "");
      declared.push(namespace);
      read(node.field("body"), `${namespace}.`);
    }
  };
  read(root, "");
  const around = declared.flatMap((own) => own.split(".").map((_, last, parts) => parts.slice(0, last + 1).join(".")));
  return { declared: declared.length > 0 ? declared : [""], visible: [...new Set(["", ...around, ...used])] };
}

/** An alias and `using static` name a type, which lies in the namespace before its last dot. */
function namespaceUsedBy(directive: SyntaxNode): string {
  const target = directive.children.at(-1)?.text ?? "";
  return directive.field("name") || directive.tokens.includes("static") ? target.replace(/\.?[^.]*$/, "") : target;
}
