export { answerJobs, LimitError, Refusal, UnsupportedInputError } from "./jobs.ts";
export { WorkerPool } from "./pool.ts";
