import type { Batch } from "../sources/engine.ts";

/** Turns batches of rows into a file's bytes, adding to `notes` what a reader should know. */
export type Format = (
  batches: AsyncIterable<Batch>,
  notes: Set<string>,
) => AsyncIterable<string | Buffer>;

export const FORMATS: Record<string, () => Promise<Format>> = {
  ".csv": async () => (await import("./csv.ts")).csv,
  ".jsonl": async () => (await import("./json-lines.ts")).jsonLines,
  ".xlsx": async () => (await import("./xlsx.ts")).xlsx,
};

/** Whether a cell is a number that travels as text because a float might round it. */
export function isNumeral(cell: string, isInNumericColumn: boolean | undefined): boolean {
  return isInNumericColumn === true && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(cell);
}
