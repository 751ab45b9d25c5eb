// The entry of dist/analysisWorker.js.
import { runBundle } from "./compiledCode";

runBundle("jobs.js");
