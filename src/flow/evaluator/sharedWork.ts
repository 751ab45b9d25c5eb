import { Run } from "../run";
import type { SourceFile, World } from "../world/world";

/** Does work that builds the world, apart from the run that needs it. Past `steps`, it follows no call. */
export function whileLoading(world: World, file: SourceFile, steps: number, work: (run: Run) => void): Run {
  return world.apart(file, (store) => {
    const run = new Run(world, store, world.backlog);
    run.lastStep = steps;
    try {
      work(run);
    } catch (error) {
      run.abandon(file, error);
    } finally {
      for (const observation of run.observations.list()) {
        if (!file.isTest || observation.kind !== "cut") world.observations.add(observation);
      }
    }
    return run;
  });
}
