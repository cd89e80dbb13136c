import { sliceText } from "@org/mcp-shared/text";
import type { Caps, Cell } from "../sources/engine.ts";

const BLOB_BYTES_SHOWN = 32;
const SHORTEST_CELL_LIMIT = 40;
/** A batch is full at this many rows or about this many bytes, whichever comes first. */
export const BATCH = { rows: 2000, bytes: 1024 ** 2 };
/** A number that travels as text, because a float might round it. */
export const NUMERAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;

/** A value from a driver as exact JSON. A blob becomes hex. */
export function wholeCell(value: unknown): Cell {
  if (typeof value === "string" || typeof value === "boolean") return value;
  // JSON would turn an infinity into null.
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return integerCell(value);
  return Buffer.isBuffer(value) ? value.toString("hex") : null;
}

export function integerCell(digits: string | bigint): Cell {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : String(digits);
}

/** Like {@link wholeCell}, with a marked summary in place of a blob or of text that is too long. */
function shortCell(value: unknown, maxLength: number): Cell {
  if (Buffer.isBuffer(value)) {
    const ellipsis = value.length > BLOB_BYTES_SHOWN ? "…" : "";
    return `[blob of ${value.length} bytes: ${value.toString("hex", 0, BLOB_BYTES_SHOWN)}${ellipsis}]`;
  }
  if (typeof value !== "string" || value.length <= maxLength) return wholeCell(value);
  return `${sliceText(value, maxLength)}… [cut from ${value.length} characters; read on with substr()]`;
}

/** Roughly how many bytes a row holds. */
export function sizeOf(values: readonly unknown[]): number {
  return values.reduce<number>(
    (size, value) =>
      size + 8 + (typeof value === "string" || Buffer.isBuffer(value) ? value.length : 0),
    0,
  );
}

/** Takes a page from a cursor, which caps any statement and never rewrites it. */
export class RowPage {
  readonly rows: Cell[][] = [];
  more = false;
  readonly #caps: Caps;
  #skipped = 0;
  #characters = 0;

  constructor(caps: Caps) {
    this.#caps = caps;
  }

  /** Returns false for the first row that the page has no room for. */
  add(values: readonly unknown[]): boolean {
    const { offset, maxRows, maxCharacters } = this.#caps;
    if (this.#skipped++ < offset) return true;
    this.more = this.rows.length >= maxRows || this.#characters > maxCharacters;
    if (this.more) return false;
    // Leaves room for one whole row, with its escapes, under the cap.
    const limit = Math.max(Math.floor(maxCharacters / 3 / values.length), SHORTEST_CELL_LIMIT);
    const row = values.map((value) => shortCell(value, limit));
    this.rows.push(row);
    this.#characters += JSON.stringify(row).length;
    return true;
  }
}
