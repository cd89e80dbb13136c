export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

/** An expected error. The message says what went wrong, and the hint says what to do next. */
export class CliError extends Error {
  readonly exitCode: number = EXIT.failure;
  readonly hint: string;

  constructor(message: string, hint: string) {
    super(message);
    this.hint = hint;
  }
}

/** The command line is wrong, so nothing was done. */
export class UsageError extends CliError {
  override readonly exitCode: number = EXIT.usage;
}
