import type { Cell } from "../sources/engine.ts";

const BLOB_BYTES_SHOWN = 32;

/** A value from the driver as exact JSON, or as a marked summary if it is a blob or too long. */
export function toCell(value: unknown, maxLength: number): Cell {
  if (typeof value === "bigint")
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  // JSON would turn an infinity into null.
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (Buffer.isBuffer(value)) {
    const ellipsis = value.length > BLOB_BYTES_SHOWN ? "…" : "";
    return `[blob of ${value.length} bytes: ${value.toString("hex", 0, BLOB_BYTES_SHOWN)}${ellipsis}]`;
  }
  if (typeof value !== "string") return null;
  if (value.length <= maxLength) return value;
  const start = value.slice(0, maxLength).replace(/[\uD800-\uDBFF]$/, "");
  return `${start}… [cut from ${value.length} characters; read on with substr()]`;
}

/** A parameter for the driver, which would bind every number as REAL and refuse a boolean. */
export function fromCell(cell: Cell): string | number | bigint | null {
  if (typeof cell === "boolean") return BigInt(cell);
  return typeof cell === "number" && Number.isSafeInteger(cell) ? BigInt(cell) : cell;
}

/** SQLite's name for the type of a value, for a column that declares none. */
export function storageClassOf(value: unknown): string | undefined {
  if (typeof value === "bigint") return "INTEGER";
  if (typeof value === "number") return "REAL";
  if (typeof value === "string") return "TEXT";
  return Buffer.isBuffer(value) ? "BLOB" : undefined;
}
