// A type goes by its simple name. Global and implicit `using` directives lie outside the file, so a front end cannot
// know a type's namespace, and rules that named one would miss it.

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
