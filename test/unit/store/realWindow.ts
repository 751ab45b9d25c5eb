import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BASELINE_FILE, parseBaseline } from "../../../src/findings/baselineFile";
import { callAndRecord } from "../../../src/store/recording";
import { afterThisTest } from "../../support/cleanup";
import { never } from "../../support/model";
import { assayWith } from "../../support/runner";
import { Window } from "./window";

/** A window on a temporary folder, with the real services behind it. */
export async function windowOn(files, script = {}) {
  let unsaved = new Map<string, string>();
  const assay = await assayWith({
    ...script,
    files,
    unsaved: (root) => new Map([...unsaved].map(([path, text]) => [join(root, path), text])),
  });
  const at = (path) => join(assay.root, path);
  const read = (path) => (existsSync(at(path)) ? readFileSync(at(path), "utf8") : undefined);
  const window = new Window({
    read,
    write(path, text) {
      mkdirSync(dirname(at(path)), { recursive: true });
      if (text === undefined) rmSync(at(path));
      else writeFileSync(at(path), text);
    },
    baselineEntries: () => parseBaseline(BASELINE_FILE, read(BASELINE_FILE) ?? ""),
    call({ isBackground, ...call }, texts) {
      unsaved = texts;
      return callAndRecord(assay.runner, { ...call, caller: "user", signal: never });
    },
  });
  afterThisTest(() => window.upkeep.dispose());
  return Object.assign(await window.start(), { root: assay.root, ollama: assay.ollama });
}
