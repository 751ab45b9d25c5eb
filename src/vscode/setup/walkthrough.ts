import * as vscode from "vscode";
import type { StepsDone } from "./nextSteps";

const { executeCommand } = vscode.commands;

/** Get Started, with each step ticked while what it asks for holds. */
export class Walkthrough {
  private readonly id: string;
  private readonly shown = new Map<string, boolean>();

  constructor({ extension }: vscode.ExtensionContext) {
    this.id = `${extension.id}#start`;
  }

  /** The editor reads the extensions' walkthroughs only once one is asked for, so a first request shows its own page. */
  async open(): Promise<void> {
    await executeCommand("workbench.action.openWalkthrough", this.id, false);
    await executeCommand("workbench.action.openWalkthrough", this.id, false);
  }

  async tick(steps: StepsDone): Promise<void> {
    const changes = Object.entries(steps).filter(([step, isDone]) => this.shown.get(step) !== isDone);
    await Promise.all(changes.map(([step, isDone]) => this.mark(step, isDone)));
  }

  /** A context key can only ever tick a step, and misses what was true before the walkthrough was first opened. */
  private async mark(step: string, isDone: boolean): Promise<void> {
    this.shown.set(step, isDone);
    await Promise.allSettled([
      executeCommand("setContext", `assay.done.${step}`, isDone),
      // While the walkthrough is not read yet, this stores the mark and then rejects.
      executeCommand(`welcome.markStep${isDone ? "Complete" : "Incomplete"}`, `${this.id}#${step}`),
    ]);
  }
}
