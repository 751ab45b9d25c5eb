import { pathToFileURL } from "node:url";
import { openPage } from "./browser.mjs";

/**
 * Calls the `run` of `testsFile` in an extension host of a server from `startCodeServer`, and resolves to its exit
 * status. `onLog` gets the arguments of each call to the console there.
 */
export async function runExtensionTests({ server, workspace, extensionFolder, testsFile, deadlineMs, onLog }) {
  const { page, close } = await openPage();
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  const abandon = (reason) => finish(new Error(reason));
  const timer = setTimeout(() => abandon(`The run did not end within ${deadlineMs / 60_000} minutes.`), deadlineMs);
  try {
    page.once("crash", () => abandon("The browser crashed."));
    server.ended.then(() => abandon("code-server ended."));
    await page.exposeFunction("codeAutomationLog", (_level, args) => onLog(args));
    await page.exposeFunction("codeAutomationExit", finish);

    const remote = (file) => `vscode-remote://${server.address}${pathToFileURL(file).pathname}`;
    const payload = [
      ["extensionDevelopmentPath", remote(extensionFolder)],
      ["extensionTestsPath", remote(testsFile)],
    ];
    const url = `${server.urlOf(workspace)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
    await page.goto(url, { timeout: 120_000 });
    const outcome = await finished;
    if (outcome instanceof Error) throw outcome;
    return outcome;
  } finally {
    clearTimeout(timer);
    await close();
  }
}
