import type { Batch } from "../sources/engine.ts";
import { NUMERAL } from "../sql/cells.ts";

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

export function isNumeral(cell: string, isInNumericColumn: boolean | undefined): boolean {
  return isInNumericColumn === true && NUMERAL.test(cell);
}
