import { parentPort } from "node:worker_threads";

export type Outcome<Result> =
  | { value: Result }
  | { code: "too_large" | "unsupported"; reason: string; hint?: string | undefined };

/** Thrown by a job that meets a stated limit. Its message lacks a subject: "has too many …". */
export class LimitError extends Error {}

/** Thrown by a job that cannot use its input. Its message lacks a subject: "is encrypted". */
export class Refusal extends Error {
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}

/** The body of a worker's entry file: answers each job of its pool with what `run` makes of it. */
export function answerJobs<Job, Result>(run: (job: Job) => Promise<Result>): void {
  const answer = (outcome: Outcome<Result>): void => parentPort?.postMessage(outcome);
  parentPort?.on("message", (job: Job) => {
    run(job).then(
      (value) => answer({ value }),
      (error: unknown) => {
        if (error instanceof LimitError) {
          return answer({ code: "too_large", reason: error.message });
        }
        // Any other error ends this thread, and reaches the pool as its "error" event.
        if (!(error instanceof Refusal)) throw error;
        answer({ code: "unsupported", reason: error.message, hint: error.hint });
      },
    );
  });
}
