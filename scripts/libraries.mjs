import { createRequire, isBuiltin } from "node:module";
import { resolve } from "node:path";
import { build } from "esbuild";

const require = createRequire(import.meta.url);
const built = new Map();
/** Node.js takes milliseconds to load each of these, and most runs use none. */
const HEAVY_BUILTIN = /^node:(child_process|https?|net|tls|zlib)$/;

/**
 * An esbuild plugin that puts each library in a file of its own, which loads when one of its exports is first read.
 * A run then pays only for the libraries that it uses, and the bundles share one copy of each. A library goes into the
 * `folder` of the first build that needs it.
 */
export function librariesOnDemand(options, folder) {
  async function buildLibrary(name) {
    const file = `${folder}/${name.replace(/^@|\.js$/g, "").replaceAll("/", "-")}`;
    await build({ ...options, entryPoints: { [file]: name } });
    return standIn(`./${file}.js`, require(resolve(options.outdir, `${file}.js`)));
  }

  return {
    name: "libraries-on-demand",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./, namespace: "library" }, ({ path }) => ({ path, external: true }));
      onResolve({ filter: HEAVY_BUILTIN }, ({ path }) => ({ path, namespace: "library" }));
      onLoad({ filter: HEAVY_BUILTIN, namespace: "library" }, ({ path }) => ({
        contents: standIn(path, require(path)),
      }));
      onResolve({ filter: /^[\w@]/ }, ({ path, kind }) =>
        kind === "entry-point" || path === "vscode" || isBuiltin(path) ? undefined : { path, namespace: "library" },
      );
      onLoad({ filter: /./, namespace: "library" }, async ({ path }) => {
        if (!built.has(path)) built.set(path, buildLibrary(path));
        return { contents: await built.get(path) };
      });
    },
  };
}

/** A module with a getter for each of the library's exports. They are inherited, so that no importer copies them. */
function standIn(file, library) {
  const getters = Object.fromEntries(Object.keys(library).map((name) => [name, `load()[${JSON.stringify(name)}]`]));
  if (!library.__esModule) getters.default = "load()";
  return `
    let library;
    const load = () => (library ??= require(${JSON.stringify(file)}));
    module.exports = Object.create({
      __esModule: true,
      ${Object.entries(getters).map(([name, value]) => `get ${JSON.stringify(name)}() { return ${value} }`)}
    });`;
}
