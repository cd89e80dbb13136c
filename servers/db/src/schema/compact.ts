import type { Engine, Table } from "../sources/engine.ts";

/** The most tables whose columns one result can hope to hold. */
export const MAX_DETAILED_TABLES = 500;

/** A table's columns and keys on one line: `id integer PK, owner integer -> users.id "Who pays"`. */
export function compactColumns({ columns, foreignKeys }: Table): string {
  return columns
    .map(({ name, type, primaryKey, comment }) =>
      [
        /^\w+$/.test(name) ? name : JSON.stringify(name),
        type,
        primaryKey && "PK",
        ...foreignKeys.map(
          ({ columns, references }) =>
            columns.includes(name) &&
            `-> ${references.table}.${references.columns[columns.indexOf(name)]}`,
        ),
        comment && JSON.stringify(comment),
      ]
        .filter(Boolean)
        .join(" "),
    )
    .join(", ");
}

/** The schema for a prompt: its SQL if that fits in `room` characters, or else where to look. */
export async function schemaWithin(
  engine: Engine,
  room: number,
  signal: AbortSignal,
): Promise<string> {
  const { length } = await engine.listTables(signal);
  if (length === 0) return "There are no tables yet.";
  const sql = length <= MAX_DETAILED_TABLES ? await engine.schema(signal) : undefined;
  return sql !== undefined && sql.length <= room
    ? sql
    : `Its ${length} tables are too many to show here. Find the right ones with list_tables and a pattern.`;
}
