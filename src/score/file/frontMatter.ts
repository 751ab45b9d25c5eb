import { isMap, isScalar, parseDocument } from "yaml";
import type { Span } from "../../core/document";
import { count, oneLine } from "../../core/text";

export interface Field {
  key: string;
  /** Every scalar is a string, as written: `name: 007` keeps its zeros. */
  value: unknown;
  keySpan: Span;
  valueSpan: Span;
  /** The key and its value. */
  span: Span;
}

export interface SyntaxProblem {
  span: Span;
  message: string;
  /** Present when the value could be read as the plain text that its author meant. */
  field?: Field;
}

export interface FrontMatter extends Span {
  isClosed: boolean;
  /** Between the two lines of dashes. */
  yaml: Span;
  fields: Map<string, Field>;
  problems: SyntaxProblem[];
}

// Up to three stray lines may come first: the author meant front matter, and is told that no host will see it.
const OPENING = /^---(?: +#.*|[ \t]*)\n|(?<=^(?:\s*|(?:[^\n]*\n+){1,3}))---[ \t]*\n(?=(?:name|description|applyTo):)/;
const OPENING_WINDOW = 1000;
// Parsing YAML takes time that grows with the square of its keys.
const MAX_YAML_LENGTH = 32_000;
const ENTRY = /^[^\s#-].*(?:\n+[ \t-].*)*/gm;

/** A value that is not valid YAML spoils only its own key. */
export function readFrontMatter(text: string): FrontMatter | undefined {
  const opening = OPENING.exec(text.slice(0, OPENING_WINDOW));
  if (!opening || /^(```|~~~)/m.test(text.slice(0, opening.index))) return undefined;
  const start = opening.index + opening[0].length;
  const rest = text.slice(start);
  const closing = /^ ?-{3,}[ \t]*$/m.exec(rest);
  const yaml = { start, end: start + (closing ?? /\n\n|$/.exec(rest) ?? { index: 0 }).index };
  const { fields, problems } = parseYaml(text, yaml);
  return {
    start: opening.index,
    end: yaml.end + (closing?.[0].length ?? 0),
    isClosed: closing !== null,
    yaml,
    fields: new Map(fields.map((field) => [field.key, field])),
    problems,
  };
}

/** The names in a list, or in a text that parts them with commas or spaces. `Bash(git add:*)` is one name. */
export function namesIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.filter((name) => typeof name === "string");
  return typeof value === "string" ? (value.match(/[^\s,(]+(?:\([^)]*\))?/g) ?? []) : [];
}

interface ParsedYaml {
  fields: Field[];
  problems: SyntaxProblem[];
}

function parseYaml(text: string, yaml: Span): ParsedYaml {
  if (yaml.end - yaml.start > MAX_YAML_LENGTH) {
    const message = `Front matter of over ${count(MAX_YAML_LENGTH, "character")} is not read, and may have lost its closing line`;
    return { fields: [], problems: [{ message, span: { start: yaml.start, end: yaml.start + 1 } }] };
  }
  const whole = parseFields(text, yaml);
  return whole.problems.length > 0 ? parseEachEntry(text, yaml, whole.problems) : whole;
}

function parseEachEntry(text: string, yaml: Span, problemsOfWhole: SyntaxProblem[]): ParsedYaml {
  const entries = Array.from(text.slice(yaml.start, yaml.end).matchAll(ENTRY), (match) => {
    const span = { start: yaml.start + match.index, end: yaml.start + match.index + match[0].trimEnd().length };
    const parsed = parseFields(text, span);
    const [problem] = parsed.problems;
    const field = problem && asPlainText(text, span);
    if (!field) return { ...parsed, problems: parsed.problems.slice(0, 1) };
    const isOneValue = !/^[^\n]*: *(\n|[|>][+-]?\n)/.test(match[0].slice(0, field.key.length + 6));
    return { fields: [field], problems: [isOneValue ? { ...problem, span: field.valueSpan, field } : problem] };
  });
  const problems = entries.flatMap((entry) => entry.problems);
  return {
    fields: entries.flatMap((entry) => entry.fields),
    problems: problems.length > 0 ? problems : problemsOfWhole.slice(0, 1),
  };
}

function asPlainText(text: string, span: Span): Field | undefined {
  const [prefix, key] = /^([\w-]+):\s+/.exec(text.slice(span.start, span.end)) ?? [];
  if (!prefix || !key) return undefined;
  const valueSpan = { start: span.start + prefix.length, end: span.end };
  const keySpan = { start: span.start, end: span.start + key.length };
  return { key, value: oneLine(text.slice(valueSpan.start, span.end)), keySpan, valueSpan, span };
}

export function parseFields(text: string, { start, end }: Span): ParsedYaml {
  const source = text.slice(start, end);
  const yaml = parseDocument(source, { schema: "failsafe", prettyErrors: false, logLevel: "error" });
  const failure = (message: string, offset = 0): ParsedYaml => {
    const lineStart = source.lastIndexOf("\n", Math.min(offset, source.trimEnd().length) - 1) + 1;
    const [line = ""] = source.slice(lineStart).split("\n", 1);
    return { fields: [], problems: [{ message, span: spanOf([lineStart, lineStart + line.length]) }] };
  };
  const spanOf = ([from = 0, to = 0]: number[]) => ({
    start: start + from,
    end: start + from + source.slice(from, to).trimEnd().length,
  });

  if (yaml.errors[0]) return failure(yaml.errors[0].message, yaml.errors[0].pos[0]);
  if (!yaml.contents) return { fields: [], problems: [] };
  if (!isMap(yaml.contents)) return failure("Each line must have the form key: value");
  try {
    const fields = yaml.contents.items.flatMap(({ key, value }) => {
      if (!isScalar(key)) return [];
      const keySpan = spanOf(key.range);
      const valueSpan = value ? spanOf(value.range) : keySpan;
      const span = { start: keySpan.start, end: valueSpan.end };
      return [{ key: String(key.value), value: value?.toJS(yaml) ?? "", keySpan, valueSpan, span }];
    });
    return { fields, problems: [] };
  } catch {
    return failure("A value that starts with * is read as a reference to another");
  }
}
