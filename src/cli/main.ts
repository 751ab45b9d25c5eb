#!/usr/bin/env node
import { startSpareWorker } from "../engine/workers";
import { optimiseOnlyHotCode } from "./compiler";

// A reader such as `head` may close the pipe early. That is no error of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

optimiseOnlyHotCode();
if (process.argv[2] === "scan" || process.argv[2] === "review") startSpareWorker();
void import("./program").then(async ({ runProgram }) => (process.exitCode = await runProgram(process.argv)));
