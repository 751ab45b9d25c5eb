import type { Expression, Statement } from "../ir";
import type { FrontEnd } from "../language";
import type { SyntaxNode } from "../syntax";
import { sourceFile } from "./definitions";
import { expression } from "./expressions";
import { companions, importCandidates, manifestPaths, packagesNamedIn } from "./packages";
import { PROTOBUF_FILE, readProcedures } from "./protobuf";
import { GoLowering } from "./scope";
import { statements } from "./statements";

class Descent extends GoLowering {
  expression(node: SyntaxNode | undefined): Expression {
    return expression(this, node);
  }

  statement(node: SyntaxNode | undefined): Statement[] {
    return statements(this, node);
  }
}

export const go: FrontEnd = {
  grammars: { ".go": "go" },
  lower: (root) => sourceFile(new Descent(root), root),
  manifestPaths,
  packageMark: "go.mod",
  packagesNamedIn,
  lineComment: /^\/\//,
  importCandidates,
  companions,
  settings: { file: PROTOBUF_FILE, read: readProcedures },
  isProjectImport: (specifier) => specifier.startsWith("."),
};
