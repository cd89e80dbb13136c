export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

/** An expected failure: what went wrong, and what to do next. */
export class Failure extends Error {
  readonly exitCode: number = EXIT.failure;
  readonly hint: string;

  constructor(message: string, hint: string) {
    super(message);
    this.hint = hint;
  }
}

/** The command line is wrong, so nothing was done. */
export class UsageError extends Failure {
  override readonly exitCode: number = EXIT.usage;
}
