// What a text means, by something other than the parser that placed its comment. Each takes many texts at once.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { Parser } from "htmlparser2";
import ts from "typescript";
import { parseAllDocuments } from "yaml";
import { folderWith } from "../../support/files";

const each = (judge) => ({ meanings: (texts) => texts.map(judge) });

/** The script is given files, and prints a line for each. */
const program = (name, extension, args, helpers = {}) => ({
  isMissing: spawnSync(name, ["--version"]).error !== undefined,
  meanings(texts) {
    const files = Object.fromEntries(texts.map((text, index) => [`${index}${extension}`, text]));
    const cwd = folderWith({ ...files, ...helpers });
    const paths = Object.keys(files).map((file) => join(cwd, file));
    return execFileSync(name, [...args, ...paths], { cwd, encoding: "utf8" })
      .trimEnd()
      .split("\n");
  },
});

const python = (expression) =>
  program("python3", ".txt", ["-c", `import ast, sys, tomllib\nfor path in sys.argv[1:]: print(ascii(${expression}))`]);

function transpiled(text) {
  const compilerOptions = {
    removeComments: true,
    jsx: ts.JsxEmit.React,
    target: ts.ScriptTarget.ES5,
    ignoreDeprecations: "6.0",
  };
  const { outputText, diagnostics } = ts.transpileModule(text, {
    compilerOptions,
    fileName: "a.tsx",
    reportDiagnostics: true,
  });
  return `${diagnostics.length} ${outputText.replace(/\s*\n\s*/g, " ").replace(/([[({]) /g, "$1")}`;
}

/** What a browser makes of it: elements, scripts, and text with its blanks collapsed where they are. */
function page(markup) {
  const open = [];
  const parts = [];
  let text = "";
  const flush = () => {
    const keepsBlanks = open.some((name) => ["pre", "textarea"].includes(name));
    parts.push(open.at(-1) === "script" ? transpiled(text) : keepsBlanks ? text : text.replace(/\s+/g, " ").trim());
    text = "";
  };
  const handlers = {
    ontext: (more) => (text += more),
    onopentag: (name, attributes) => [flush(), open.push(name), parts.push(name, attributes)],
    onclosetag: () => [flush(), open.pop()],
  };
  new Parser(handlers, { recognizeSelfClosing: true }).end(markup);
  return JSON.stringify([parts, markup.match(/\{\{[^]*?\}\}|<i18n>[^]*<\/i18n>/g)]);
}

const RUBY = `require "ripper"
def bare(node) = node.is_a?(Array) ? (node[0].to_s.start_with?("@") ? node[0, 2] : node.map { |each| bare(each) }) : node
ARGV.each { |path| text = File.read(path); parser = Ripper.new(text); parser.parse
  puts [bare(Ripper.sexp(text)), parser.encoding, text[/^__END__.*/m]].inspect }`;

const PHP = `foreach (array_slice($argv, 1) as $path) {
  $kept = array_filter(PhpToken::tokenize(file_get_contents($path), TOKEN_PARSE), fn ($token) => $token->is(T_DOC_COMMENT) || !$token->isIgnorable() && !$token->is(T_CLOSE_TAG));
  echo json_encode(implode("", $kept)), "\\n";
}`;

/** Go and Java: the words outside line comments, with raw strings, text blocks and cgo's preamble whole. */
const words = (text) =>
  String(
    text.match(/`[^`]*`|"""[^]*?"""|(?:\/\/.*\s+)+import "C"|\/\/.*|\S+/g).filter((word) => !/^\/\/.*$/.test(word)),
  );

const SHELL = `for path; do (eval "f() { $(tr -d '\\r' < "$path")
}"; printf '%q\\n' "$(head -n 1 "$path" | grep '^#!')$(declare -f f)"); done`;

const MAKE = `for path; do printf '%q\\n' "$(tr -d '\\r' < "$path" | make -n -s -f - 2>&1)"; done`;

export const JUDGES = {
  ".js": each(transpiled),
  ".tsx": each(transpiled),
  ".py": python(`ast.dump(ast.parse(open(path, "rb").read()))`),
  ".toml": python(`tomllib.load(open(path, "rb"))`),
  ".sh": program("bash", ".sh", ["-c", SHELL, "judge"]),
  ".rb": program("ruby", ".rb", ["-e", RUBY]),
  ".php": program("php", ".php", ["-r", PHP]),
  ".go": each(words),
  ".java": each(words),
  ".yaml": each((text) =>
    JSON.stringify([
      text.startsWith("#cloud"),
      parseAllDocuments(text).map((each) => [each.errors.length, each.toJS()]),
    ]),
  ),
  ".html": each(page),
  ".vue": each(page),
  ".xml": each((text) => {
    const data = new XMLParser({ trimValues: false, ignoreAttributes: false }).parse(text);
    const withoutLayout = (key, value) => (key === "#text" && !value.trim() ? undefined : value);
    return text.slice(0, 5) + JSON.stringify(data, withoutLayout);
  }),
  "": { ...program("bash", ".mk", ["-c", MAKE, "judge"]), isMissing: spawnSync("make", ["-v"]).error !== undefined },
};
