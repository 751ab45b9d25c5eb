import type { Document, Span } from "../core/document";
import { AssayError, throwIfAborted } from "../core/errors";
import { isSecretsFile } from "../core/secrets";
import type { Work } from "../core/work";
import type { Finding } from "../findings/report";
import type { Model } from "../model/model";
import type { MaskedView } from "../workspace/maskedView";
import { type UncheckedFix, inOrder } from "./candidate";
import { checkFix, type FixCheck } from "./checkFix";
import { mechanicalFix } from "./mechanical";
import { askForFix } from "./modelFix";
import type { Fix } from "./payload";
import { withWholeSteps } from "./wholeSteps";

export interface FixRequest extends Omit<FixCheck, "signal"> {
  /** Asked only when code has no fix. Nothing, when the user wants no model. */
  chooseModel(): Promise<Model | undefined>;
  /** Another file of the workspace. Nothing, if it cannot be read. */
  read(path: string): Promise<Document | undefined>;
}

/** The first fix that passes every check: one that code writes, the one in the finding, or the model's. Edits no file. */
export async function proposeFix(
  request: FixRequest,
  { signal, onProgress, view }: Work & { view: MaskedView },
): Promise<{ fix: Fix; model?: string }> {
  const { finding, document } = request;
  // First, so that the view knows every key that analysis finds, reported or not.
  const before = await request.analyse(document);
  const analyse = async (version: Document) => (version === document ? before : request.analyse(version));
  const masked = await view.of(document);
  const span = spanOf(finding, document, masked);
  const check = async ({ description, changes }: UncheckedFix, author: Fix["author"]): Promise<Fix | string> => {
    onProgress({ message: "Checking the fix" });
    const result = await checkFix(changes, { ...request, analyse, signal });
    throwIfAborted(signal);
    if ("fault" in result) return result.fault;
    const edits = inOrder(changes).map(({ start, end, text }) => ({
      location: masked.locate(start, end),
      replacement: text,
    }));
    return { kind: "fix", version: 1, description, author, edits, checked: result.checked };
  };

  // A rewritten query would carry a secret that stands in it out into the result.
  const copiesSecret = ({ start, end }: Span) => masked.text.slice(start, end) !== document.text.slice(start, end);
  const mechanical = await mechanicalFix(await withWholeSteps(finding, request.read), document, span);
  const byRule =
    typeof mechanical === "object" && !mechanical.changes.some(copiesSecret) && (await check(mechanical, "rule"));
  if (typeof byRule === "object") return { fix: byRule };

  const { description = "", replacement } = finding.fix ?? {};
  const author = finding.origin === "analysis" ? "rule" : "model";
  const given =
    replacement !== undefined && (await check({ description, changes: [{ ...span, text: replacement }] }, author));
  if (typeof given === "object") return { fix: given };

  const refusal = typeof mechanical === "string" ? `No rule can rewrite this: ${mechanical}. ` : "";
  const advice = refusal + (description ? `The advice stands: ${description}` : "Change the code yourself.");
  if (isSecretsFile(document.path)) {
    throw new AssayError("INVALID_ARGS", "No fix is offered: key and .env files are never sent to a model.", advice);
  }
  const model = await request.chooseModel();
  if (!model)
    throw new AssayError("INVALID_ARGS", "No fix is offered: this one needs a model, and none is selected.", advice, {
      step: "selectModel",
    });
  onProgress({ message: `Asking ${model.name} for a fix` });
  const answer = await askForFix(model, { finding, masked, span }, signal);
  const byModel = typeof answer === "string" ? answer : await check(answer, "model");
  if (typeof byModel === "string") {
    throw new AssayError("MODEL_FAILED", `No fix is offered: the one from ${model.name} ${byModel}.`, advice);
  }
  const caution = model.distrustReason ? ` ${model.distrustReason}, so read it with care.` : "";
  return { fix: { ...byModel, checked: byModel.checked + caution }, model: model.name };
}

function spanOf({ location }: Finding, document: Document, masked: Document): Span {
  if (!location) throw new AssayError("INVALID_ARGS", "This finding has no place in the code, so it has no fix.");
  const [start, end] = document.offsetsOf(location);
  const squeezed = (text: string) => text.replace(/\s|…$/g, "").replaceAll('"', "'");
  const lines = ({ text }: Document) =>
    text.slice(document.lineStart(document.lineAt(start)), document.lineEnd(document.lineAt(end)));
  if ([masked, document].some((text) => squeezed(lines(text)).includes(squeezed(location.quote))))
    return { start, end };
  throw new AssayError(
    "INVALID_ARGS",
    "The code has changed since this finding was made.",
    "Run the review or scan again.",
  );
}
