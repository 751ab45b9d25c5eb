import type { FrontEnd } from "../language";
import { sourceFile } from "./definitions";
import { companions, importCandidates, manifestPaths, packagesNamedIn } from "./packages";
import { GoLowering } from "./scope";

export const go: FrontEnd = {
  grammars: { ".go": "go" },
  lower: (root) => sourceFile(new GoLowering(root), root),
  manifestPaths,
  packagesNamedIn,
  lineComment: /^\/\//,
  importCandidates,
  companions,
  isProjectImport: (specifier) => specifier.startsWith("."),
};
