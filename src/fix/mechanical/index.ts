import { dialectOf } from "../../analysis/languages";
import type { Document, Span } from "../../core/document";
import type { Finding } from "../../findings/report";
import type { Candidate } from "../candidate";
import { bindParameters } from "./boundParameters";
import { setCookieFlag } from "./cookieFlag";
import { safeYamlLoader } from "./safeYaml";
import { type Site, siteAt } from "./site";
import { strongerHash } from "./weakHash";

// By weakness rather than by rule, so that an imported finding gets them too.
const REPAIRS_BY_CWE: Record<number, (site: Site) => Candidate | undefined> = {
  89: bindParameters,
  327: strongerHash,
  328: strongerHash,
  502: safeYamlLoader,
  614: (site) => setCookieFlag(site, "secure"),
  1004: (site) => setCookieFlag(site, "httpOnly"),
};

/** The fix that code can write with no model, where there is exactly one right one. */
export async function mechanicalFix(
  { cwe }: Pick<Finding, "cwe">,
  document: Document,
  span: Span,
): Promise<Candidate | undefined> {
  const repair = cwe === undefined ? undefined : REPAIRS_BY_CWE[cwe];
  const dialect = dialectOf(document);
  if (!repair || !dialect) return undefined;
  // Loaded here, so that whoever only lists the tools loads no parser.
  const { parse } = await import("../../engine/parser");
  return repair(siteAt(dialect.language, (await parse(dialect.grammar, document.text)).root, span));
}
