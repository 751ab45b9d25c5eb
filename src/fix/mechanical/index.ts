import { codeOf, dialectOf } from "../../languages";
import type { Document, Span } from "../../core/document";
import type { Finding } from "../../findings/report";
import type { UncheckedFix } from "../candidate";
import { ParsedFile } from "./code/parsedFile";
import { setCookieFlag } from "./cookieFlag";
import { Refusal } from "./refusal";
import { safeYamlLoader } from "./safeYaml";
import type { Site } from "./site";
import { bindParameters } from "./sql/boundParameters";
import { strongerHash } from "./weakHash";

interface Repair {
  languages: string[];
  /** Throws a `Refusal` where a condition is not proved. */
  rewrite(site: Site): UncheckedFix;
}

const SCRIPTS = ["javascript", "python"];

// By weakness rather than by rule, so that an imported finding gets them too.
const REPAIRS_BY_CWE: Record<number, Repair> = {
  89: { languages: SCRIPTS, rewrite: bindParameters },
  327: { languages: SCRIPTS, rewrite: strongerHash },
  328: { languages: SCRIPTS, rewrite: strongerHash },
  502: { languages: ["python"], rewrite: safeYamlLoader },
  614: { languages: [...SCRIPTS, "java"], rewrite: (site) => setCookieFlag(site, "secure") },
  1004: { languages: [...SCRIPTS, "java"], rewrite: (site) => setCookieFlag(site, "httpOnly") },
};

/** The fix that code can write with no model, or why it is refused. Nothing, when there is none for such a finding. */
export async function mechanicalFix(
  { cwe, trace = [] }: Pick<Finding, "cwe" | "trace">,
  document: Document,
  span: Span,
): Promise<UncheckedFix | string | undefined> {
  const repair = cwe === undefined ? undefined : REPAIRS_BY_CWE[cwe];
  const dialect = dialectOf(document);
  if (!dialect || !repair?.languages.includes(dialect.language)) return undefined;
  // Loaded here, so that whoever only lists the tools loads no parser.
  const { parse } = await import("../../host/workers/parser");
  const { root, hasErrors } = await parse(dialect.grammar, codeOf(document));
  if (hasErrors) return "the file does not parse";
  try {
    return repair.rewrite({ file: new ParsedFile(dialect.language, root), span, trace, path: document.path });
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
