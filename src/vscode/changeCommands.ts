import { dirname } from "node:path";
import * as vscode from "vscode";
import { callFor, type Job } from "../skills/jobs";
import { enclosingRoot } from "../workspace/git/discover";
import { answered, askForLine, uriIn } from "./asking";
import type { Commands } from "./deferred";
import { runWithProgress } from "./notifications";
import type { Session } from "./session";

const CHOICES = [
  { label: "Uncommitted changes", description: "everything since the last commit", changes: "uncommitted" },
  { label: "Staged changes", description: "what the next commit would hold", changes: "staged" },
  { label: "Changes since a branch or commit…", description: "from where the two parted", example: "main" },
  { label: "Changes between two revisions…", description: "as in a pull request", example: "main...HEAD" },
];

/** Each takes an optional Uri that narrows it, or a repository from Source Control, and then an optional `changes`. */
export function changeCommands(session: Session): Commands {
  const run = async (job: Job, target: unknown, given: unknown) => {
    const changes = [given, target].find((value) => typeof value === "string") ?? (await pickChanges());
    const subject = { path: pathOf(target) ?? ".", isFolder: true, changes };
    return runWithProgress(session, callFor(job, subject, session.host.settings().model));
  };
  const isStagedGroup = (group: unknown) => (group as vscode.SourceControlResourceGroup).id === "index";
  return {
    // Another extension that passes a Uri expects no question.
    reviewChanges: (target, changes) => run("review", target, changes ?? (uriIn(target) && "uncommitted")),
    scanChanges: (target, changes) => run("scan", target, changes ?? (uriIn(target) && "uncommitted")),
    reviewChangeGroup: (group) => run("review", repositoryOf(group), isStagedGroup(group) ? "staged" : "uncommitted"),
  };
}

async function pickChanges(): Promise<string> {
  const { changes, example } = answered(await vscode.window.showQuickPick(CHOICES, { placeHolder: "Which changes?" }));
  const prompt = "A branch, a tag or a commit, or two as BASE...HEAD";
  return changes ?? askForLine({ prompt, value: example }, "Name a branch, a tag or a commit.");
}

/** A repository that holds the workspace, rather than lying in it, narrows nothing. */
function pathOf(target: unknown): string | undefined {
  const root = (target as vscode.SourceControl | undefined)?.rootUri;
  return (uriIn(target) ?? (root && vscode.workspace.getWorkspaceFolder(root) && root))?.fsPath;
}

/** A group does not name its repository, but its files lie in it. */
function repositoryOf(group: unknown): Pick<vscode.SourceControl, "rootUri"> {
  const [first] = (group as vscode.SourceControlResourceGroup).resourceStates;
  const root = first && enclosingRoot(dirname(first.resourceUri.fsPath));
  return { rootUri: root ? vscode.Uri.file(root) : undefined };
}
