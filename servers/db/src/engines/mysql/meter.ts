// Measures a transaction with the session's handler counters, and with the keys of the tables that
// a cascade can reach. The schema needs no check, because a trigger or function cannot change it.
import type { Transaction } from "../../engine/driver.ts";
import {
  type Measurement,
  type Meter,
  NOT_MEASURED,
  type Step,
  sumLastColumn,
} from "../../engine/effects.ts";
import {
  type Cascade,
  type ChildTable,
  countMissing,
  findChildTables,
  listKeys,
} from "./cascades.ts";
import type { Reach, SchemaGraph } from "./reach.ts";
import { mysqlRules } from "./rules.ts";

const COUNTERS =
  "SHOW SESSION STATUS WHERE variable_name IN ('Handler_delete', 'Handler_update', 'Handler_write')";
const ANY_CASCADE = `SELECT 1 FROM information_schema.referential_constraints
  WHERE delete_rule IN ('CASCADE', 'SET NULL') LIMIT 1`;
const MAY_CASCADE = "may cascade to rows that cannot be counted";

interface ScriptSchema {
  graph: SchemaGraph;
  cascades: readonly Cascade[];
  /** The reach of each step of the script that can run code. */
  reaches: ReadonlyArray<Reach | undefined>;
}

interface Counters {
  deleted: number;
  updated: number;
  inserted: number;
}

export async function createMeter(transaction: Transaction, schema: ScriptSchema): Promise<Meter> {
  return {
    async measure(steps, run): Promise<Measurement> {
      const reaches = steps.flatMap(({ number }) => schema.reaches[number - 1] ?? []);
      if (reaches.length > 0) return measure(steps, run, reaches, transaction, schema);
      await run();
      return { rows: 0, deletions: new Map(), concerns: [] };
    },
  };
}

async function measure(
  steps: readonly Step[],
  run: () => Promise<number>,
  reaches: readonly Reach[],
  transaction: Transaction,
  { graph, cascades }: ScriptSchema,
): Promise<Measurement> {
  const children = new Set(reaches.flatMap((reach) => findChildTables(reach, cascades)));
  const keysBefore = new Map<ChildTable, string[] | undefined>();
  for (const child of children) keysBefore.set(child, await listKeys(child, transaction));
  const deletions = await countUpToTwo(
    reaches.flatMap(({ deletesFrom }) => [...deletesFrom].flatMap((key) => graph.sqlNames(key))),
    transaction,
  );

  const before = await readCounters(transaction);
  const reported = await run();
  const after = await readCounters(transaction);
  if (!before || !after) return { rows: 0, deletions, concerns: [NOT_MEASURED] };
  const deleted = after.deleted - before.deleted;
  let rows = deleted + after.updated - before.updated;
  if (rows === 0) return { rows, deletions: new Map(), concerns: [] };

  const concerns = new Set<string>();
  const target = findDeleteTarget(steps, graph);
  for (const [child, keys] of keysBefore) {
    const keysAfter = keys && (await listKeys(child, transaction));
    if (!keys || !keysAfter) {
      concerns.add(MAY_CASCADE);
      continue;
    }
    const missing = countMissing(keys, keysAfter);
    if (missing > 0) deletions.set(child.sqlName, missing);
    // The rows that the statement itself deletes from this table have been counted already.
    rows += child.key === target ? Math.max(missing - reported, 0) : missing;
  }
  // A row that a cascade deletes and a trigger inserts again has the same key, but not its values.
  const isRefilled = ({ key }: ChildTable): boolean =>
    reaches.some(({ insertsInto }) => insertsInto.has(key));
  if (deleted > 0 && [...children].some(isRefilled)) rows += after.inserted - before.inserted;

  // Without the right to see a trigger, its deletes show only in the counter.
  const isExplained = reaches.some(({ changesIndirectly }) => changesIndirectly);
  const direct = reaches.some(({ changesDirectly }) => changesDirectly) ? reported : 0;
  const isHidden = reaches.some(({ runsHiddenCode }) => runsHiddenCode);
  if (isHidden ? deleted > 0 : deleted > direct && !isExplained) {
    if ((await transaction.probe(ANY_CASCADE))?.length !== 0) concerns.add(MAY_CASCADE);
  }
  return { rows, deletions, concerns: [...concerns] };
}

async function readCounters(transaction: Transaction): Promise<Counters | undefined> {
  const values = new Map(
    (await transaction.probe(COUNTERS))?.map(([name, value]) => [name, Number(value)]),
  );
  const deleted = values.get("Handler_delete");
  const updated = values.get("Handler_update");
  const inserted = values.get("Handler_write");
  if (deleted === undefined || updated === undefined || inserted === undefined) return undefined;
  return { deleted, updated, inserted };
}

/** The counters do not say which table lost rows, so each candidate is checked for a few rows. */
async function countUpToTwo(
  tables: readonly string[],
  transaction: Transaction,
): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  for (const table of new Set(tables)) {
    const sql = `SELECT count(*) FROM (SELECT 1 FROM ${table} LIMIT 2) AS first_rows`;
    const size = sumLastColumn(await transaction.probe(sql));
    if (size) sizes.set(table, size);
  }
  return sizes;
}

/** Returns the table if all of `steps` are plain deletes from that one table. */
function findDeleteTarget(steps: readonly Step[], graph: SchemaGraph): string | undefined {
  const isPlainDelete = ({ tokens }: Step): boolean =>
    tokens[0]?.word === "DELETE" &&
    tokens[1]?.word === "FROM" &&
    !tokens.some(({ word }) => word === "USING");
  const intent = steps[0]?.intent;
  if (intent?.kind !== "change" || !intent.table || !steps.every(isPlainDelete)) return undefined;
  return graph.keyOf(mysqlRules.tokenize(intent.table));
}
