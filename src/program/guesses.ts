// Where the class of a receiver is not known, a method's name may still tell which one is meant.
import type { Declared, ProgramModel, Use } from "./programModel";
import { type FileSymbols, isDefinition } from "./symbols";

/** A method that a library's class is likely to have too has a short name of one word. */
const DISTINCTIVE_NAME = /[a-z\d][A-Z]|[a-z]_[a-z]|^\w{10}/;
const STANDARD_METHOD =
  /^(to_?[A-Z_a-z]+|forEach|indexOf|(starts|ends)_?with\??|isEmpty|(get|set)(Name|Value|Key|Message|Class)|hashCode)$/i;

export function isDistinctive(name: string): boolean {
  return DISTINCTIVE_NAME.test(name) && !STANDARD_METHOD.test(name);
}

/** The method of that name with its overloads, if only one class among the files has one. */
export function onlyMethodNamed(name: string, among: readonly FileSymbols[]): Declared[] {
  const methods = among.flatMap((file) =>
    file.declarations
      .filter((declaration) => declaration.name === name && declaration.kind === "method" && isDefinition(declaration))
      .map((declaration) => ({ file, declaration })),
  );
  const owners = new Set(methods.map(({ file, declaration }) => `${file.path} ${declaration.owner}`));
  return owners.size === 1 ? methods : [];
}

/** For a call that the model cannot resolve: whether what is known of its receiver leaves room for the method. */
export async function mayCall(model: ProgramModel, call: Use, { declaration }: Declared): Promise<boolean> {
  const receiver = await model.receiverOf(call);
  return receiver === "unknown" || (receiver !== undefined && declaration.callable?.isExtension === true);
}
