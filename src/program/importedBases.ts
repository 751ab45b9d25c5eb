import type { Module } from "../languages/ir";

/** The specifiers of the imports that a file's classes extend or implement. A scan needs no more of a hierarchy. */
export function importedBasesOf({ body }: Module): string[] {
  return body.flatMap((statement) => {
    const value = statement.kind === "evaluate" && statement.value.kind === "assign" && statement.value.value;
    const bases = value && value.kind === "class" ? value.definition.bases : [];
    return bases.flatMap((base) => (base.kind === "import" ? base.choices.map(({ specifier }) => specifier) : []));
  });
}
