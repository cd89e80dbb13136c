import type { TermIndex } from "@org/mcp-shared/ranking";
import * as z from "zod";

const LINE_FEED = 10;

/** What a worker is given to index. */
export type Indexable =
  { document: Uint8Array } | { text: string; isHtml: boolean; assumedEncoding: string | undefined };

/** One file, all in typed arrays: they leave a worker at once, and their size is known. */
export interface IndexedText extends TermIndex {
  /** A line of JSON for each passage. */
  records: Uint8Array;
}

const record = z.object({
  text: z.string(),
  /** The number of each line of `text`. */
  lines: z.array(z.int()),
  page: z.int().optional(),
  sheet: z.string().optional(),
  row: z.int().optional(),
  assumedEncoding: z.string().optional(),
});

export function passageAt({ records }: IndexedText, position: number): z.output<typeof record> {
  let start = 0;
  for (let passed = 0; passed < position; passed++) start = records.indexOf(LINE_FEED, start) + 1;
  const bytes = records.subarray(start, records.indexOf(LINE_FEED, start));
  return record.parse(JSON.parse(new TextDecoder().decode(bytes)));
}

export function sizeOf({ uses, lengths, records }: IndexedText): number {
  return uses.byteLength + lengths.byteLength + records.byteLength;
}
