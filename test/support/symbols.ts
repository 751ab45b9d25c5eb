import { Document } from "../../src/core/document";
import { parseUnfinished } from "../../src/host/workers/parser";
import { codeOf, dialectOf, FRONT_ENDS } from "../../src/languages";
import { extractSymbols } from "../../src/program/extraction/extractSymbols";

/** Parses in this thread, which spares a test the round trip to a worker. */
export async function symbolsOf(path, text) {
  const document = new Document(path, text);
  const { language, grammar } = dialectOf(document);
  const { root, hasErrors } = await parseUnfinished(grammar, codeOf(document));
  const module = FRONT_ENDS[language].lower(root, path);
  return extractSymbols({ document, language, module, hasSyntaxErrors: hasErrors });
}
