import { analyzeJob, readFileJob } from "../analysisJobs";
import { placeCommentJob } from "../commentJob";
import { countSyntaxErrorsJob, inspectJob } from "../inspectJob";

/** What a worker can be asked to do. A job takes and gives data that can pass between threads. */
export const JOBS = {
  readFile: readFileJob,
  analyze: analyzeJob,
  inspect: inspectJob,
  countSyntaxErrors: countSyntaxErrorsJob,
  placeComment: placeCommentJob,
};

export type Jobs = typeof JOBS;
