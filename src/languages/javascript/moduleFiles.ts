import { posix } from "node:path";

const EXTENSIONS = [".ts", ".js", ".tsx", ".jsx", ".mts", ".mjs", ".cts", ".cjs"];

export const MODULE_ENDINGS = [".d.ts", ...EXTENSIONS].flatMap((extension) => [`/index${extension}`, extension]);

/** The files that Node, TypeScript and bundlers try for a path. */
export function moduleFiles(path: string): string[] {
  const folder = path.replace(/\/$/, "");
  const stem = folder.replace(/\.([cm]?[jt]sx?|vue|svelte)$/, "");
  const index = posix.join(folder, "index");
  return [
    ...(stem === folder ? [] : [folder]),
    ...EXTENSIONS.map((extension) => stem + extension),
    ...EXTENSIONS.map((extension) => index + extension),
  ];
}
