import { UnsupportedInputError } from "../../workers/jobs.ts";

/** `cause` says in plain words what is wrong, and is never a parser's own message. */
export function damaged(cause: string): UnsupportedInputError {
  return new UnsupportedInputError(`is damaged: ${cause}`, "Ask the user for an intact copy.");
}

export function encrypted(): UnsupportedInputError {
  return new UnsupportedInputError("is encrypted", "Ask the user for a copy without a password.");
}
