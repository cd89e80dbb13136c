// InnoDB acts on foreign keys below the layer that counts changed rows. So the keys of the tables
// that a cascade can reach are listed before and after a statement.
import type { Select } from "../../engine/dialect.ts";
import type { Transaction } from "../../engine/driver.ts";
import { sumLastColumn } from "../../engine/effects.ts";
import type { Cell } from "../../sql/cells.ts";
import { isUserSchema, quoteName } from "./catalog.ts";
import { columnKey, type Reach, tableKey } from "./reach.ts";

/** A table is listed up to this size, so that no statement reads millions of rows. */
const MAX_LISTED_ROWS = 100_000;

/** The two tables are joined here and not in SQL, where MariaDB would take quadratic time. */
const RULES = `
  SELECT constraint_schema, table_name, constraint_name, delete_rule, update_rule
  FROM information_schema.referential_constraints
  WHERE ${isUserSchema("constraint_schema")}
    AND (delete_rule IN ('CASCADE', 'SET NULL') OR update_rule IN ('CASCADE', 'SET NULL'))`;
const KEY_COLUMNS = `
  SELECT table_schema, table_name, constraint_name, column_name,
    referenced_table_schema, referenced_table_name, referenced_column_name
  FROM information_schema.key_column_usage WHERE ${isUserSchema("table_schema")}`;

const ACTS = /^(CASCADE|SET NULL)$/;

/** A table that a cascade can change. `columns` are its primary key and its cascading keys. */
export interface ChildTable {
  key: string;
  sqlName: string;
  columns: Set<string>;
}

/** One column of a foreign key. */
export interface Cascade {
  child: ChildTable;
  column: string;
  parent: string;
  parentColumn: string;
  onDelete: string;
  onUpdate: string;
}

export async function loadCascades(select: Select): Promise<Cascade[]> {
  const idOf = (row: Cell[]): string => JSON.stringify(row.slice(0, 3));
  const rules = new Map(
    (await select({ sql: RULES, params: [] })).rows.map((row) => [idOf(row), row]),
  );
  if (rules.size === 0) return [];
  const tables = new Map<string, ChildTable>();
  const cascades: Cascade[] = [];
  for (const row of (await select({ sql: KEY_COLUMNS, params: [] })).rows) {
    const [schema, table, constraint, column, parentSchema, parentTable, parentColumn] = row;
    const [, , , onDelete, onUpdate] = rules.get(idOf(row)) ?? [];
    if (!onDelete && constraint !== "PRIMARY") continue;
    const sqlName = `${quoteName(String(schema))}.${quoteName(String(table))}`;
    const child = tables.get(sqlName) ?? {
      key: tableKey(schema, table),
      sqlName,
      columns: new Set(),
    };
    tables.set(sqlName, child);
    child.columns.add(quoteName(String(column)));
    if (!onDelete || !parentTable) continue;
    const parent = tableKey(parentSchema, parentTable);
    cascades.push({
      child,
      column: columnKey(child.key, String(column)),
      parent,
      parentColumn: columnKey(parent, String(parentColumn)),
      onDelete: String(onDelete),
      onUpdate: String(onUpdate),
    });
  }
  return cascades;
}

/** Returns the tables to which the deletes and updates of `reach` can cascade. */
export function findChildTables(reach: Reach, cascades: readonly Cascade[]): ChildTable[] {
  const children = new Set<ChildTable>();
  const deleted = new Set(reach.deletesFrom);
  const updated = new Set(reach.updates);
  // A loop over a set also visits the entries that are added during the loop.
  for (const table of deleted) {
    for (const { child, column, parent, onDelete } of cascades) {
      if (parent !== table || !ACTS.test(onDelete)) continue;
      children.add(child);
      if (onDelete === "CASCADE") deleted.add(child.key);
      else updated.add(column);
    }
  }
  for (const changed of updated) {
    for (const { child, column, parentColumn, onUpdate } of cascades) {
      if (parentColumn !== changed || !ACTS.test(onUpdate)) continue;
      children.add(child);
      updated.add(column);
    }
  }
  return [...children];
}

/** Returns the keys of each row, or nothing if the table cannot be read or is too large. */
export async function listKeys(
  { sqlName, columns }: ChildTable,
  transaction: Transaction,
): Promise<string[] | undefined> {
  const from = `FROM ${sqlName} LIMIT ${MAX_LISTED_ROWS + 1}`;
  // Counting is much cheaper than fetching rows that would be thrown away.
  const size = sumLastColumn(
    await transaction.probe(`SELECT count(*) FROM (SELECT 1 ${from}) AS first_rows`),
  );
  if (size === undefined || size > MAX_LISTED_ROWS) return undefined;
  const rows = await transaction.probe(`SELECT ${[...columns].join()} ${from}`);
  return rows?.map((row) => JSON.stringify(row));
}

/**
 * Counts the entries of `before` that `after` lacks. A table with no primary key repeats entries.
 */
export function countMissing(before: readonly string[], after: readonly string[]): number {
  const unmatched = new Map<string, number>();
  for (const key of before) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  for (const key of after) unmatched.set(key, (unmatched.get(key) ?? 0) - 1);
  return [...unmatched.values()].reduce((sum, count) => sum + Math.max(count, 0), 0);
}
