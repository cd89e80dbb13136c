import { ToolError } from "../errors.ts";
import { formatBytes } from "../text/format.ts";

/** Leaves room for both forms of the result under the 1 MB that some hosts accept. */
const MAX_BYTES = 800 * 1024;

/** A result, and data that only its view gets. Made by {@link withViewData}. */
export class WithViewData<Result> {
  readonly result: Result;
  readonly data: object;

  constructor(result: Result, data: object) {
    this.result = result;
    this.data = data;
  }
}

/** Sends `data` to the tool's view in `_meta`, where it is never cut and costs the model no tokens. */
export function withViewData<Result>(result: Result, data: object): WithViewData<Result> {
  if (Buffer.byteLength(JSON.stringify(data)) > MAX_BYTES) {
    throw new ToolError("too_large", `A view can show ${formatBytes(MAX_BYTES)} of data at most.`, {
      hint: "Ask for fewer points.",
    });
  }
  return new WithViewData(result, data);
}
