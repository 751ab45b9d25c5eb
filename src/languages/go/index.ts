import type { FrontEnd } from "../language";
import { sourceFile } from "./definitions";
import { companions, importCandidates } from "./packages";
import { GoLowering } from "./scope";

export const go: FrontEnd = {
  grammars: { ".go": "go" },
  lower: (root) => sourceFile(new GoLowering(root), root),
  manifest: "go.mod",
  importCandidates,
  companions,
  isProjectImport: (specifier) => specifier.startsWith("."),
};
