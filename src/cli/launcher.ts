#!/usr/bin/env node
// The entry of dist/cli.js. Compiling the program would take a quarter of a repeated scan, so the build keeps V8's result.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { Script } from "node:vm";
import { optimiseOnlyHotCode } from "./compiler";

const PROGRAM = join(__dirname, "terminal.js");
/** It holds for one build of Node.js. Any other compiles as usual. */
const COMPILED_FOLDER = join(__dirname, "terminal", `compiled-${process.version}-${process.platform}-${process.arch}`);

const DYNAMIC_IMPORT = /\bimport\(/;

const loaded = new Map<string, { script: Script; module: { exports: unknown } }>();

/** For the build, after a run that has compiled the functions that most runs need. */
export function saveCompiledCode(): void {
  mkdirSync(COMPILED_FOLDER, { recursive: true });
  for (const [file, { script }] of loaded) writeFileSync(compiledPathOf(file), script.createCachedData());
}

function load(file: string): unknown {
  const known = loaded.get(file);
  if (known) return known.module.exports;
  const requireOther = createRequire(file);
  const code = readFileSync(file, "utf8");
  // A script cannot import. The build has seen to that in the program, but not in libraries.
  if (file !== PROGRAM && DYNAMIC_IMPORT.test(code)) return requireOther(file);
  const source = `(function (exports, require, module, __filename, __dirname) {${code}\n})`;
  const script = new Script(source, { filename: file, cachedData: compiledCodeOf(file) });
  const module = { exports: {} };
  loaded.set(file, { script, module });
  const requireAny = (name: string): unknown =>
    name.startsWith("./") && name.endsWith(".js") ? load(join(dirname(file), name)) : requireOther(name);
  const run = script.runInThisContext() as (...args: unknown[]) => void;
  run.call(module.exports, module.exports, Object.assign(requireAny, requireOther), module, file, dirname(file));
  return module.exports;
}

function compiledCodeOf(file: string): Buffer | undefined {
  try {
    return readFileSync(compiledPathOf(file));
  } catch {
    return undefined;
  }
}

function compiledPathOf(file: string): string {
  return join(COMPILED_FOLDER, `${relative(__dirname, file).replace(/[\\/]/g, "-")}.v8`);
}

// First, because V8 takes compiled code only under the flags that it was compiled with.
optimiseOnlyHotCode();
load(PROGRAM);
