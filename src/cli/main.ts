// The entry of dist/terminal.js.
import { startSpareWorker } from "../host/workers/workers";

// A scan that finds everything in the index needs no worker.
if (process.argv[2] === "review" || (process.argv[2] === "scan" && process.argv.includes("--no-cache")))
  startSpareWorker();
void import("./program").then(async ({ runProgram }) => (process.exitCode = await runProgram(process.argv)));
