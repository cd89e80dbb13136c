import type { InputRequiredResult } from "@modelcontextprotocol/server";

/** Unwinds a call that cannot go on until the client has answered. It is not a failure. */
export class InputNeeded extends Error {
  readonly result: InputRequiredResult;

  constructor(result: InputRequiredResult) {
    super("The call is waiting for the client's answer.");
    this.result = result;
  }
}

/** Turns the unwinding back into the `input_required` result that it carries. */
export async function orInputRequired<Result>(
  work: Promise<Result>,
): Promise<Result | InputRequiredResult> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof InputNeeded) return error.result;
    throw error;
  }
}
