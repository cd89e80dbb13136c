// Finds what MySQL's change counter misses. InnoDB acts on foreign keys below the layer that counts
// changed rows, and a table of another storage engine may have no rollback.

import type { Select } from "../../engine/dialect.ts";
import type { Transaction } from "../../engine/driver.ts";
import {
  type SideEffectMonitor,
  type SideEffectRecorder,
  sumDirectChanges,
  sumLastColumn,
} from "../../engine/effects.ts";
import type { Cell } from "../../sql/cells.ts";
import { assignedColumns } from "../../sql/intent.ts";
import { normalizeName, unquote } from "../../sql/tokens.ts";
import { backquoted, SYSTEM_SCHEMAS } from "./catalog.ts";
import { mysqlRules } from "./rules.ts";

/**
 * A table that a cascade can reach is counted up to this size, so that no delete scans millions of
 * rows.
 */
const MAX_COUNTED_ROWS = 100_000;

export function cascadeMonitors(hasDatabase: boolean): SideEffectMonitor[] {
  const foreignKeys = `information_schema.referential_constraints AS link
    JOIN information_schema.key_column_usage AS part USING (constraint_schema, constraint_name, table_name)
    WHERE referenced_column_name IS NOT NULL
    ${hasDatabase ? "AND link.constraint_schema = database() AND table_schema = database()" : ""}`;
  return [deleteCascadeMonitor(foreignKeys), updateCascadeMonitor(foreignKeys)];
}

/** Counts, before and after, the rows that `ON DELETE CASCADE` or `SET NULL` can reach. */
function deleteCascadeMonitor(foreignKeys: string): SideEffectMonitor {
  // The columns are: the parent table; the child table, if it loses rows; the FROM clause for the
  // child's rows that can change; and a marker if parent and child are the same table.
  const cascadesQuery = `
    SELECT upper(link.referenced_table_name), if(delete_rule = 'CASCADE', upper(table_name), NULL),
      concat(${backquoted("constraint_schema")}, '.', ${backquoted("table_name")},
        if(delete_rule = 'CASCADE', '', concat(' WHERE ', ${backquoted("column_name")}, ' IS NOT NULL'))),
      if(link.referenced_table_name = table_name, 'own', NULL)
    FROM ${foreignKeys} AND delete_rule IN ('CASCADE', 'SET NULL') AND ordinal_position = 1`;

  return async ({ intent, tokens }, transaction): Promise<SideEffectRecorder | undefined> => {
    const deletes = tokens.some(({ word }) => /^(DELETE|REPLACE)$/.test(word));
    if (intent.kind !== "change" || !intent.table || !deletes) return undefined;
    const target = normalizeName(intent.table);
    const cascades = (await transaction.probe(cascadesQuery)) ?? [];
    const fromClauses = findReachableRows(target, cascades);
    const before = await countReachableRows(fromClauses, transaction);
    // With a self-referencing key, the count also falls by the rows that the statement itself
    // deletes.
    const selfReferences = cascades.filter(([parent, , , isSelf]) => isSelf && parent === target);
    const timesCounted = new Set(selfReferences.map(([, , from]) => from)).size;

    return async (first, effects): Promise<void> => {
      const direct = sumDirectChanges(effects);
      if (Number.isNaN(before)) {
        first.mayCascade = direct > 0;
        return;
      }
      const after = await countReachableRows(fromClauses, transaction);
      const cascaded = before - after - timesCounted * direct;
      first.indirectChanges = Math.max(first.indirectChanges ?? 0, cascaded || 0);
    };
  };
}

/** Returns a FROM clause for each set of rows that a delete from `target` can reach. */
function findReachableRows(target: string, cascades: readonly Cell[][]): Set<string> {
  const reached = new Set([target]);
  const fromClauses = new Set<string>();
  // A loop over a set also visits the entries that are added during the loop.
  for (const table of reached) {
    for (const [parent, child, from] of cascades) {
      if (parent !== table) continue;
      if (child) reached.add(String(child));
      fromClauses.add(String(from));
    }
  }
  return fromClauses;
}

/** Returns NaN if a table cannot be read, or is too large to count. */
async function countReachableRows(
  fromClauses: Iterable<string>,
  transaction: Transaction,
): Promise<number> {
  let total = 0;
  for (const from of fromClauses) {
    const sql = `SELECT count(*) FROM (SELECT 1 FROM ${from} LIMIT ${MAX_COUNTED_ROWS + 1}) AS first_rows`;
    const rows = sumLastColumn(await transaction.probe(sql)) ?? Number.NaN;
    total += rows <= MAX_COUNTED_ROWS ? rows : Number.NaN;
  }
  return total;
}

/**
 * Flags an update of a column that has `ON UPDATE CASCADE` or `SET NULL`. Those rows cannot be
 * counted.
 */
function updateCascadeMonitor(foreignKeys: string): SideEffectMonitor {
  const keysQuery = `
    SELECT upper(link.referenced_table_name), upper(referenced_column_name)
    FROM ${foreignKeys} AND update_rule IN ('CASCADE', 'SET NULL')`;

  return async (step, transaction): Promise<SideEffectRecorder | undefined> => {
    if (assignedColumns(step).length === 0) return undefined;
    // An update with a join may set a column of any table that it names.
    const names = new Set(step.tokens.map(({ text }) => normalizeName(text)));
    const allKeys = (await transaction.probe(keysQuery)) ?? [];
    const keys = allKeys.filter(([table]) => names.has(String(table)));

    return async (first, effects): Promise<void> => {
      const assigned = new Set(
        effects.flatMap(({ step, changes }) => (changes ? assignedColumns(step) : [])),
      );
      first.mayCascade ||= keys.some(([, column]) => assigned.has(String(column)));
    };
  };
}

/** A statement can reach an object in another database only by naming that database. */
const referenceName = (schema: string, name: string): string =>
  `upper(if(${schema} = database(), ${name}, ${schema}))`;

/**
 * Finds the tables with no rollback, such as MyISAM tables, and the views, triggers and routines
 * that use them.
 */
export async function findNonTransactionalNames(select: Select): Promise<ReadonlySet<string>> {
  const tables = await select({
    sql: `SELECT ${referenceName("table_schema", "table_name")}
      FROM information_schema.tables JOIN information_schema.engines USING (engine)
      WHERE transactions <> 'YES' AND table_schema NOT IN ${SYSTEM_SCHEMAS}`,
    params: [],
  });
  const names = new Set(tables.rows.map(([name]) => String(name)));
  if (names.size === 0) return names;

  const { rows } = await select({
    sql: `SELECT ${referenceName("table_schema", "table_name")}, view_definition
      FROM information_schema.views WHERE table_schema NOT IN ${SYSTEM_SCHEMAS}
      UNION ALL SELECT ${referenceName("event_object_schema", "event_object_table")}, action_statement
      FROM information_schema.triggers
      UNION ALL SELECT ${referenceName("routine_schema", "routine_name")}, routine_definition
      FROM information_schema.routines WHERE routine_schema NOT IN ${SYSTEM_SCHEMAS}`,
    params: [],
  });
  const dependents = rows.map(([name, code]) => ({
    name: String(name),
    mentions: new Set(mysqlRules.tokenize(String(code)).map(({ word }) => unquote(word))),
  }));
  // The loop also visits the names that it adds, so indirect uses are found too.
  for (const name of names) {
    for (const dependent of dependents) if (dependent.mentions.has(name)) names.add(dependent.name);
  }
  return names;
}
