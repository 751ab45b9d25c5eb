import { posix } from "node:path";
import type { FrontEnd, Importer } from "../language";
import { JavaLowering } from "./scope";
import { statement } from "./statements";

export const java: FrontEnd = {
  grammars: { ".java": "java" },
  lower(root) {
    const lowering = new JavaLowering(root);
    return lowering.module(statement(lowering, root));
  },
  importCandidates,
  // A qualified name does not say whether the class is the project's or a library's.
  isProjectImport: () => false,
};

/** The importer's own package tells where its source root lies. */
function importCandidates(specifier: string, importer: Importer): string[] {
  const packageDepth = (importer.provides[0]?.split(".").length ?? 1) - 1;
  const sourceRoot = posix.join(posix.dirname(importer.path), "../".repeat(packageDepth));
  const roots = new Set([sourceRoot, sourceRoot.replace("src/test/", "src/main/")]);
  return [...roots].map((root) => `${posix.join(root, ...specifier.split("."))}.java`);
}
