import { parentPort } from "node:worker_threads";

export type Outcome<Result> =
  | { value: Result }
  | { code: "too_large" | "unsupported"; reason: string; hint?: string | undefined };

/**
 * A job throws this when its input exceeds a limit. The pool puts the job's subject before the
 * message.
 *
 * @example
 * throw new LimitError("has more than 10,000 pages"); // "The file has more than 10,000 pages."
 */
export class LimitError extends Error {}

/**
 * A job throws this when it cannot use its input. The pool puts the job's subject before the
 * message.
 *
 * @example
 * throw new UnsupportedInputError("is encrypted", "Ask the user for a copy without a password.");
 */
export class UnsupportedInputError extends Error {
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}

/** @deprecated Use {@link UnsupportedInputError}. */
export const Refusal: typeof UnsupportedInputError = UnsupportedInputError;
/** @deprecated Use {@link UnsupportedInputError}. */
export type Refusal = UnsupportedInputError;

/**
 * Answers the jobs of a `WorkerPool`. Call it once, in the worker's entry file.
 *
 * @example
 * answerJobs(async (html: string) => convertToMarkdown(html));
 */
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
        if (!(error instanceof UnsupportedInputError)) throw error;
        answer({ code: "unsupported", reason: error.message, hint: error.hint });
      },
    );
  });
}
