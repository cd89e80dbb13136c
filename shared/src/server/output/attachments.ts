import { ToolError } from "../../util/errors.ts";
import { formatBytes } from "../../util/text/format.ts";
import type { Media } from "./media.ts";

/** Leaves room for both forms of the result under the 1 MB that some hosts accept. */
const MAX_VIEW_BYTES = 800 * 1024;

/** What travels beside a result, and is never cut. */
export interface Attachments {
  media?: Media[];
  viewData?: object;
}

/** Made by {@link withMedia} or {@link withViewData}. */
export class Attached<Result> {
  readonly result: Result;
  readonly attachments: Attachments;

  constructor(result: Result, attachments: Attachments) {
    this.result = result;
    this.attachments = attachments;
  }
}

/** Sends `result` as usual, and `media` after its text. */
export function withMedia<Result>(result: Result, ...media: Media[]): Attached<Result> {
  return new Attached(result, { media });
}

/** Sends `viewData` to the tool's view in `_meta`, where it costs the model no tokens. */
export function withViewData<Result>(result: Result, viewData: object): Attached<Result> {
  if (Buffer.byteLength(JSON.stringify(viewData)) > MAX_VIEW_BYTES) {
    throw new ToolError(
      "too_large",
      `A view can show ${formatBytes(MAX_VIEW_BYTES)} of data at most.`,
      { hint: "Ask for fewer points." },
    );
  }
  return new Attached(result, { viewData });
}
