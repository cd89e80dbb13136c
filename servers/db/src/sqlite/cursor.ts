import Database from "better-sqlite3";
import type { Caps, Cell, Column, Rows } from "../sources/engine.ts";
import { BATCH, RowPage, sizeOf, wholeCell } from "../sql/cells.ts";
import { openReader } from "./connections.ts";
import { type Bindings, NOT_A_READ, type Read } from "./messages.ts";

const NUMERIC_TYPE = /INT|REAL|FLOA|DOUB|NUM|DEC/i;

/** A running read. Until it is closed or at its end, it keeps other programs from writing. */
export class Cursor {
  readonly #columns: Array<{ name: string; type: string | undefined; numeric?: boolean }> = [];
  readonly #rows: Iterator<unknown[]> = [].values();

  constructor({ path, sql, bindings, onlyReports }: Read) {
    const statement = openReader(path).prepare<unknown[], unknown[]>(sql);
    // Some reports count as writes: `EXPLAIN DELETE` and `PRAGMA journal_mode`, for instance.
    if (!statement.readonly && !onlyReports) throw new Database.SqliteError("", NOT_A_READ);
    if (!statement.reader) return;
    const declared = statement.raw().safeIntegers().columns();
    this.#columns = declared.map(({ name, type }) => ({ name, type: type ?? undefined }));
    this.#rows = statement.iterate(...toArguments(bindings));
  }

  page(caps: Caps): Rows {
    const page = new RowPage(caps);
    try {
      let values = this.#next();
      while (values && page.add(values)) values = this.#next();
    } finally {
      this.close();
    }
    return { columns: this.#describe(), rows: page.rows, more: page.more };
  }

  batch(): Rows {
    const rows: Cell[][] = [];
    let [bytes, more] = [0, true];
    while (more && rows.length < BATCH.rows && bytes < BATCH.bytes) {
      const values = this.#next();
      more = values !== undefined;
      if (values) rows.push(values.map(wholeCell));
      bytes += sizeOf(values ?? []);
    }
    return { columns: this.#describe(), rows, more };
  }

  close(): void {
    this.#rows.return?.();
  }

  #next(): unknown[] | undefined {
    const row = this.#rows.next();
    if (row.done) return undefined;
    this.#columns.forEach((column, index) => {
      const type = storageClassOf(row.value[index]);
      if (type === undefined) return;
      column.type ??= type;
      column.numeric = column.numeric !== false && (type === "INTEGER" || type === "REAL");
    });
    return row.value;
  }

  #describe(): Column[] {
    return this.#columns.map(({ name, type = "ANY", numeric = NUMERIC_TYPE.test(type) }) => ({
      name,
      type,
      numeric,
    }));
  }
}

export function toArguments({ positional, named }: Bindings): unknown[] {
  const byName = Object.entries(named).map(([name, cell]) => [name, fromCell(cell)]);
  return [positional.map(fromCell), Object.fromEntries(byName)];
}

/** A parameter for the driver, which would bind every number as REAL and refuse a boolean. */
function fromCell(cell: Cell): string | number | bigint | null {
  if (typeof cell === "boolean") return BigInt(cell);
  return typeof cell === "number" && Number.isSafeInteger(cell) ? BigInt(cell) : cell;
}

function storageClassOf(value: unknown): string | undefined {
  if (typeof value === "bigint") return "INTEGER";
  if (typeof value === "number") return "REAL";
  if (typeof value === "string") return "TEXT";
  return Buffer.isBuffer(value) ? "BLOB" : undefined;
}
