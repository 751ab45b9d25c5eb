// Compiling would take a quarter of a repeated scan, and most of a worker's start, so the build keeps V8's result.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { builtFile } from "./assets";

/** It holds for one build of Node.js. Any other compiles as usual. */
const COMPILED_FOLDER = builtFile("terminal", `compiled-${process.version}-${process.platform}-${process.arch}`);

const DYNAMIC_IMPORT = /\bimport\(/;

const loaded = new Map<string, { script: Script; module: { exports: unknown } }>();

/** Runs one of Assay's own bundles. */
export function runBundle(name: string): void {
  run(builtFile(name), readFileSync(builtFile(name), "utf8"));
}

/** For the build, after a run that has compiled the functions that most runs need. */
export function saveCompiledCode(): void {
  for (const [file, { script }] of loaded) save(file, script);
}

/** For the build, and a bundle of which no one run shows what is needed. */
export function saveWhollyCompiled(name: string): void {
  setFlagsFromString("--no-lazy");
  const script = scriptOf(builtFile(name), readFileSync(builtFile(name), "utf8"));
  setFlagsFromString("--lazy");
  save(builtFile(name), script);
}

function loadLibrary(file: string): unknown {
  const known = loaded.get(file);
  if (known) return known.module.exports;
  const code = readFileSync(file, "utf8");
  // A script cannot import. The build has seen to that in Assay's bundles, but not in libraries.
  return DYNAMIC_IMPORT.test(code) ? createRequire(file)(file) : run(file, code);
}

function run(file: string, code: string): unknown {
  const script = scriptOf(file, code);
  const module = { exports: {} };
  loaded.set(file, { script, module });
  const requireOther = createRequire(file);
  const requireAny = (name: string): unknown =>
    name.startsWith("./") && name.endsWith(".js") ? loadLibrary(join(dirname(file), name)) : requireOther(name);
  const body = script.runInThisContext() as (...args: unknown[]) => void;
  body.call(module.exports, module.exports, Object.assign(requireAny, requireOther), module, file, dirname(file));
  return module.exports;
}

function scriptOf(file: string, code: string): Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${code}\n})`;
  return new Script(source, { filename: file, cachedData: compiledCodeOf(file) });
}

function save(file: string, script: Script): void {
  mkdirSync(COMPILED_FOLDER, { recursive: true });
  writeFileSync(compiledPathOf(file), script.createCachedData());
}

function compiledCodeOf(file: string): Buffer | undefined {
  try {
    return readFileSync(compiledPathOf(file));
  } catch {
    return undefined;
  }
}

function compiledPathOf(file: string): string {
  return join(COMPILED_FOLDER, `${relative(builtFile(), file).replace(/[\\/]/g, "-")}.v8`);
}
