import { posix } from "node:path";
import { groupBy } from "../../core/groupBy";
import { isTestFile } from "../../program/testFiles";
import type { Snapshot } from "../../workspace/git/snapshot";

/** The project's files that say what kind of code it is, such as its manifests. Each is read when it is first needed. */
export class ProjectTexts {
  private readonly texts = new Map<string, Promise<string>>();
  private knownFolders: Map<string, string[]> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly paths: Iterable<string>,
  ) {}

  /** The texts of a folder's files whose names match. */
  in(folder: string, name: RegExp): Promise<string[]> {
    return this.readAll(this.folders.get(folder) ?? [], name);
  }

  /** Leaves out those of tests and samples. */
  anywhere(name: RegExp): Promise<string[]> {
    const paths = [...this.folders].flatMap(([folder, files]) => (isOfProduct(`${folder}/`) ? files : []));
    return this.readAll(paths, name);
  }

  private get folders(): Map<string, string[]> {
    return (this.knownFolders ??= groupBy([...this.paths], posix.dirname));
  }

  private readAll(paths: readonly string[], name: RegExp): Promise<string[]> {
    return Promise.all(paths.filter((path) => name.test(posix.basename(path))).map((path) => this.read(path)));
  }

  private read(path: string): Promise<string> {
    const text =
      this.texts.get(path) ?? this.snapshot.readAll([path]).then(([file]) => (file && "text" in file ? file.text : ""));
    this.texts.set(path, text);
    return text;
  }
}

function isOfProduct(folder: string): boolean {
  return !isTestFile(folder) && !/sample|demo|bench/i.test(folder);
}

/** Those that a file lies in, the nearest first. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
