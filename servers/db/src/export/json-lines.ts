import { nameColumns } from "@org/mcp-shared/tables";
import type { Format } from "./format.ts";

/** One object for each row, with the values that `query` gives. A repeated name gets a number. */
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
