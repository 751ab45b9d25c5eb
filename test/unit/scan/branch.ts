import { rmSync } from "node:fs";
import { join } from "node:path";
import { assayWith } from "../../support/runner";
import { repositoryAt } from "../workspace/gitRepository";

/** A branch off `main`, which holds the files. `change` commits to it and scans it against `main`. */
export async function branchOf(files, script = {}) {
  const assay = await assayWith(script);
  const repository = repositoryAt(assay.root);
  repository.commit(files);
  repository.git("switch", "--create", "work");
  const scan = (args = {}, userOptions = {}) =>
    assay.report(
      "pentest_folder",
      { model: "none", folder: ".", changes: "main", ...args },
      { caller: "user", userOptions },
    );
  const change = (changed, args = {}, userOptions = {}) => {
    for (const path of Object.keys(changed)) rmSync(join(assay.root, path), { force: true });
    repository.commit(Object.fromEntries(Object.entries(changed).filter(([, text]) => text !== null)));
    return scan(args, userOptions);
  };
  return { ...assay, ...repository, scan, change };
}
