#!/usr/bin/env node
// The entry of dist/cli.js.
import { runBundle } from "../host/workers/compiledCode";
import { optimiseOnlyHotCode } from "./compiler";

// The build calls these.
export { saveCompiledCode, saveWhollyCompiled } from "../host/workers/compiledCode";

// First, because V8 takes compiled code only under the flags that it was compiled with.
optimiseOnlyHotCode();
runBundle("terminal.js");
