#!/usr/bin/env node
import { startSpareWorker } from "../host/workers/workers";
import { optimiseOnlyHotCode } from "./compiler";

optimiseOnlyHotCode();
if (process.argv[2] === "scan" || process.argv[2] === "review") startSpareWorker();
void import("./program").then(async ({ runProgram }) => (process.exitCode = await runProgram(process.argv)));
