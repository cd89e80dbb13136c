import { nameColumns } from "@org/mcp-shared/tables";
import type { Format } from "./format.ts";

/**
 * Writes one object per row, with the values that `query` gives. A repeated column name gets a
 * number.
 */
export const jsonLines: Format = async function* (batches): AsyncGenerator<string> {
  for await (const { columns, rows } of batches) {
    const keys = nameColumns(columns.map(({ name }) => name)).map((name) => JSON.stringify(name));
    yield rows
      .map(
        (row) => `{${row.map((cell, index) => `${keys[index]}:${JSON.stringify(cell)}`).join()}}\n`,
      )
      .join("");
  }
};
