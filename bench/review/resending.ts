import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Document } from "../../src/core/document";
import { inspect } from "../../src/host/inspect";
import { Model } from "../../src/model/model";
import { parseAddress } from "../../src/model/address";
import type { ServiceContext } from "../../src/investigate/service";
import type { ReviewSubject } from "../../src/review/material";
import { examine } from "../../src/review/review";
import { definitionsOf, isCallable } from "../../src/program/symbols";
import { Workspace } from "../../src/workspace/workspace";
import { startScriptedOllama } from "../../test/support/scriptedOllama";
import { openModel } from "./reviewers";

const EDITS = 10;

/** How much text goes to a scripted server for a long file, for a repeat, and after a line is added to one function. */
export async function measureResending(path: string, folder: string, base: ServiceContext): Promise<string> {
  const [name, root] = [basename(path), join(folder, "repository")];
  const original = new Document(name, readFileSync(path, "utf8"));
  mkdirSync(root);
  writeFileSync(join(root, name), original.text);
  const identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "--message=Start"]]) {
    execFileSync("git", args, { cwd: root, stdio: "ignore" });
  }
  const server = await startScriptedOllama({ models: [{ parameters: 4e9 }] });
  const { installed, options } = await openModel("auto", server.url, base);
  const model = new Model(installed, { address: parseAddress(server.url) }, { ...options, cacheFolder: folder });
  const workspace = await Workspace.open({ folders: [{ absolutePath: root }] });
  const wholeFile = { source: await workspace.resolve(name) };
  const sentFor = async (subject: ReviewSubject) => {
    server.requests.length = 0;
    await examine({ subject, effort: "quick" }, { ...base, workspace, model });
    return server.completions.reduce((total, { text }) => total + text.length, 0);
  };

  const first = await sentFor(wholeFile);
  const firstRequests = server.completions.length;
  await sentFor(wholeFile);
  const repeatRequests = server.requests.length;
  const symbols = (await inspect([original], base.signal)).inspections[0]?.symbols;
  const functions = symbols ? definitionsOf(symbols).filter(isCallable) : [];
  const [afterEdit, ofDiff]: number[][] = [[], []];
  for (let edit = 0; edit < EDITS; edit += 1) {
    const { end = 0 } = functions[Math.floor(((edit + 0.5) / EDITS) * functions.length)] ?? {};
    const line = original.lineAt(end - 1);
    const added = `${/^\s*/.exec(original.lineText(line))?.[0]}trace(${edit});\n`;
    const at = original.lineStart(line);
    writeFileSync(join(root, name), original.text.slice(0, at) + added + original.text.slice(at));
    afterEdit?.push(await sentFor(wholeFile));
    ofDiff?.push(await sentFor({ changes: "uncommitted" }));
  }
  await server.close();
  const worst = (sizes: number[] = []) => `${((100 * Math.max(...sizes)) / first).toFixed(1)}%`;
  return [
    `Text sent for ${name}, ${original.lineCount} lines: ${first} characters in ${firstRequests} requests`,
    `  a repeat: ${repeatRequests} requests`,
    `  the most over ${EDITS} one-function edits: ${worst(afterEdit)} for the file, ${worst(ofDiff)} for the diff`,
  ].join("\n");
}
