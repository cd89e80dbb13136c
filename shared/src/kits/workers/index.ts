export { answerJobs, LimitError, Refusal } from "./jobs.ts";
export { WorkerPool } from "./pool.ts";
