// The procedures that .proto files declare, with the HTTP routes that a gateway gives them.
export const PROTOBUF_FILE = /(?<!(^|\/)(google|third_party)\/.*)\.proto$/;
/** Starts the key of a procedure, which goes on as `/shop.v1.Notes/Get`. Its value has a line for each route. */
export const PROCEDURE_KEY = "<procedure>";

const COMMENT_OR_TEXT = /"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const DECLARATION = /\b(package|service|rpc)\s+([\w.]+)|\b(get|post|put|patch|delete)\s*[:=]\s*"(\/[^"\n]*)"/g;

export function readProcedures(text: string): [key: string, routes: string][] {
  const code = text.replace(COMMENT_OR_TEXT, (found) => (found.startsWith('"/') ? found : " "));
  const procedures: [string, string[]][] = [];
  let [prefix, service] = ["", ""];
  for (const [, keyword, name = "", method = "", path] of code.matchAll(DECLARATION)) {
    if (keyword === "package") prefix = `${name}.`;
    else if (keyword === "service") service = name;
    else if (keyword === "rpc") procedures.push([`${PROCEDURE_KEY}/${prefix}${service}/${name}`, []]);
    else procedures.at(-1)?.[1].push(`${method.toUpperCase()} ${path}`);
  }
  return procedures.map(([key, routes]) => [key, routes.join("\n")]);
}
