// Asks the program model what a check cannot see in one file.
import type { Span } from "../core/document";
import { FRONT_ENDS } from "../languages";
import { tableOf } from "../program/linkedFiles";
import type { Declared, ProgramModel, Use } from "../program/programModel";
import { type FileSymbols, isVariable, type NameReference, type Term } from "../program/symbols";
import { isLibraryPredicate } from "./libraryMethods";

/** The function that the call runs, if that has a `return` which gives null. */
export async function nullGiverOf(
  model: ProgramModel,
  file: FileSymbols,
  { call, isAwaited }: { call: Span; isAwaited: boolean },
): Promise<Declared | undefined> {
  const use = useAt(file, call);
  const [callee, overload] = use ? await model.calleesOf(use) : [];
  const { callable, kind, values = [] } = callee?.declaration ?? {};
  if (!callee || overload || !callable?.nullReturn || (callable.isAsync && !isAwaited)) return undefined;
  const isThereToOverride = kind === "method" && values.every((value) => value.kind === "constant");
  return isThereToOverride || (await isReplaced(model, callee)) ? undefined : callee;
}

export async function isMethod(model: ProgramModel, file: FileSymbols, member: Span): Promise<boolean> {
  const use = useAt(file, member);
  if (!use) return false;
  const [method, other] = await model.declarationsOf(use);
  if (!method) return (await model.libraryNamesOf(use)).some(isLibraryPredicate);
  const { kind, callable, holder, name } = method.declaration;
  const isHiddenByField = tableOf(method.file).named({ holder }, name).some(isVariable);
  if (kind !== "method" || other || callable?.isGetter || isHiddenByField) return false;
  const isOutOfReach =
    callable?.isStatic && file.language === "javascript" && (await model.receiverOf(use)) !== "class";
  return !isOutOfReach && !(await isReplaced(model, method));
}

/** Whether the file uses the name, and leaves it to something else to define. */
export function takesAsGlobal(file: FileSymbols, name: string): boolean {
  const isGlobal = ({ term }: NameReference) => term.kind === "name" && term.name === name && term.scope === undefined;
  return (
    file.references.some(isGlobal) &&
    tableOf(file)
      .named({}, name)
      .every(({ values, signature }) => !values && !signature)
  );
}

export function importsAs({ declarations }: FileSymbols, name: string): boolean {
  const isImport = (term: Term): boolean => (term.kind === "member" ? isImport(term.of) : term.kind === "import");
  return declarations.some((declaration) => declaration.name === name && declaration.values?.some(isImport));
}

function useAt(file: FileSymbols, { start, end }: Span): Use | undefined {
  const reference = file.references.find((other) => other.start === start && other.end === end);
  return reference && { file, reference };
}

/** Whether a decorator may have put something else in its place. */
async function isReplaced(model: ProgramModel, definition: Declared): Promise<boolean> {
  const harmless = FRONT_ENDS[definition.file.language].calling?.harmlessDecorator;
  if (!harmless) return false;
  const decorators = await model.decoratorsOf(definition);
  return decorators.some(({ names }) => !names.some((name) => harmless.test(name)));
}
