import type { Expression, Statement } from "../ir";
import type { FrontEnd, Importer, ProjectLayout } from "../language";
import type { SyntaxNode } from "../syntax";
import { nearestFirst } from "../folders";
import { compilationUnit } from "./definitions";
import { expression } from "./expressions";
import { CSharpLowering } from "./scope";
import { statement } from "./statements";

class Descent extends CSharpLowering {
  expression(node: SyntaxNode | undefined, expected?: SyntaxNode): Expression {
    return expression(this, node, expected);
  }

  statement(node: SyntaxNode | undefined): Statement[] {
    return statement(this, node);
  }
}

export const csharp: FrontEnd = {
  grammars: { ".cs": "c-sharp" },
  lower: (root) => compilationUnit(new Descent(), root),
  importCandidates,
  // A name does not say whether the type is the project's or a library's.
  isProjectImport: () => false,
  providedName: /\b(?:class|struct|record|interface|enum)\s+(?=(\w+))/g,
  lineComment: /^\/\//,
};

/** By convention a type lies in a file of its name. Among files that were read, it is found wherever it lies. */
function importCandidates(specifier: string, importer: Importer, project: ProjectLayout): string[] {
  const files = project.filesNamed(`${specifier.split(".")[0]}.cs`);
  return nearestFirst(importer.path, files);
}
