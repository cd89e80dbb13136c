import * as z from "zod";
import { ToolError } from "../../util/errors.ts";
import { formatBytes } from "../../util/text/format.ts";

/** Sent twice as base64, this stays under the 10 MiB at which the official clients hang up. */
export const MAX_MEDIA_BYTES: number = 3.5 * 1024 * 1024;

export interface MediaSource {
  uri: string;
  mimeType: string;
  bytes: Buffer;
}

/** An image, a sound or other bytes. It is sent whole or refused, never cut. */
export class Media {
  /** The `output` of a tool that returns media. */
  static readonly schema: z.ZodType<Media, Media> = z.instanceof(Media);

  readonly uri: string;
  readonly mimeType: string;
  readonly base64: string;

  constructor({ uri, mimeType, bytes }: MediaSource) {
    Media.checkSize(uri, bytes.length);
    this.uri = uri;
    this.mimeType = mimeType;
    this.base64 = bytes.toString("base64");
  }

  /** Lets a caller refuse before it reads the bytes. */
  static checkSize(name: string, size: number): void {
    if (size <= MAX_MEDIA_BYTES) return;
    throw new ToolError(
      "too_large",
      `${name} has ${size} bytes, which is over the ${formatBytes(MAX_MEDIA_BYTES)} that can be sent whole.`,
      { hint: "Use a smaller copy or, if it is text, a tool that reads it in parts." },
    );
  }
}
