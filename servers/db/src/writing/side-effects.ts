// What statements do beyond what they name: through triggers, functions and cascades.
import type { Dialect, Transaction } from "../sql/dialect.ts";
import { lastPart, unquote } from "../sql/tokens.ts";
import { type Effect, rowsOf, sumOf } from "./effects.ts";
import { assignedBy } from "./intent.ts";
import type { Step } from "./steps.ts";

/** A table that a cascade may reach is counted up to here, so that one delete never scans millions. */
const MAX_COUNTED_ROWS = 100_000;

type Batch = [Step, ...Step[]];
/** Adds what has happened meanwhile to the first of a batch's effects. */
type Settle = (first: Effect, effects: readonly Effect[]) => Promise<void>;
type Watch = (
  step: Step,
  transaction: Transaction,
  dialect: Dialect,
) => Promise<Settle | undefined>;

/** Runs of statements that start alike. Watching each of 10,000 inserts would take longer than they do. */
export function batchesOf(steps: readonly Step[]): Batch[] {
  const startOf = ({ intent, tokens }: Step): string =>
    JSON.stringify([intent, tokens.slice(0, 3).map(({ word }) => word)]);
  const batches: Batch[] = [];
  for (const step of steps) {
    const last = batches.at(-1);
    if (last && startOf(last[0]) === startOf(step)) last.push(step);
    else batches.push([step]);
  }
  return batches;
}

/** Call it before a batch, with its first step, and call the result after the batch. */
export async function watchSideEffects(
  step: Step,
  transaction: Transaction,
  dialect: Dialect,
): Promise<(effects: readonly Effect[]) => Promise<void>> {
  const settles: Array<Settle | undefined> = [];
  for (const watch of [watchInserts, watchStorage, watchCascades, watchKeys, watchReplacements]) {
    settles.push(await watch(step, transaction, dialect));
  }
  return async (effects): Promise<void> => {
    const [first] = effects;
    for (const settle of settles) if (first) await settle?.(first, effects);
  };
}

/** Whether a step adds rows, and may call any function to get them. */
function fillsTable({ intent, tokens }: Step): boolean {
  const has = (wanted: string): boolean => tokens.some(({ word }) => word === wanted);
  const selects = intent.kind === "other" && tokens[0]?.word === "CREATE" && has("SELECT");
  return intent.kind === "insert" || (selects && !has("TRIGGER"));
}

const watchInserts: Watch = async (step, transaction, { changeCounter, insertCounter }) => {
  if (!fillsTable(step)) return undefined;
  const read = async (): Promise<number> =>
    sumOf(await transaction.probe(insertCounter ?? changeCounter)) ?? 0;
  const before = await read();
  return async (first, effects): Promise<void> => {
    const own = insertCounter ? effects.reduce((sum, effect) => sum + rowsOf(effect), 0) : 0;
    first.indirectChanges = Math.max((await read()) - before - own, 0);
  };
};

const watchStorage: Watch = async (step, transaction, { tableStorage }) => {
  if (!tableStorage || (step.intent.kind !== "change" && !fillsTable(step))) return undefined;
  const before = (await transaction.probe(tableStorage)) ?? [];
  return async (first): Promise<void> => {
    const kept = new Set((await transaction.probe(tableStorage))?.map(([storage]) => storage));
    first.lostTables = before.flatMap(([storage, name]) => (kept.has(storage) ? [] : String(name)));
  };
};

const watchCascades: Watch = async ({ intent, tokens }, transaction, { cascades }) => {
  const target = intent.kind === "change" && intent.table;
  if (!cascades || !target || !tokens.some(({ word }) => /^(DELETE|REPLACE)$/.test(word))) {
    return undefined;
  }
  const links = (await transaction.probe(cascades)) ?? [];
  const reached = new Set([bareName(target)]);
  const tables = new Set<string>();
  // A set's loop also visits what is added on the way.
  for (const name of reached) {
    for (const [parent, child, rows] of links) {
      if (parent !== name) continue;
      if (child) reached.add(String(child));
      tables.add(String(rows));
    }
  }
  const size = async (): Promise<number> => {
    let total = 0;
    for (const table of tables) {
      const sql = `SELECT count(*) FROM (SELECT 1 FROM ${table} LIMIT ${MAX_COUNTED_ROWS + 1}) AS first_rows`;
      const rows = sumOf(await transaction.probe(sql)) ?? Number.NaN;
      total += rows <= MAX_COUNTED_ROWS ? rows : Number.NaN;
    }
    return total;
  };
  const before = await size();
  // A key into its own table also counts the rows that the statement itself deletes.
  const ownLinks = links.filter(([parent, , , isOwn]) => isOwn && parent === bareName(target));
  const timesCounted = new Set(ownLinks.map(([, , rows]) => rows)).size;
  return async (first, effects): Promise<void> => {
    const direct = directChanges(effects);
    if (Number.isNaN(before)) {
      first.mayCascade = direct > 0;
      return;
    }
    const lost = before - (await size()) - timesCounted * direct;
    first.indirectChanges = Math.max(first.indirectChanges ?? 0, lost || 0);
  };
};

const watchKeys: Watch = async (step, transaction, { cascadingKeys }) => {
  if (!cascadingKeys || assignedBy(step).length === 0) return undefined;
  // A joined update may set a column of any table that it names.
  const names = new Set(step.tokens.map(({ text }) => bareName(text)));
  const keys = ((await transaction.probe(cascadingKeys)) ?? []).filter(([table]) =>
    names.has(String(table)),
  );
  return async (first, effects): Promise<void> => {
    const assigned = new Set(
      effects.flatMap(({ step, changes }) => (changes ? assignedBy(step) : [])),
    );
    first.mayCascade ||= keys.some(([, column]) => assigned.has(String(column)));
  };
};

const watchReplacements: Watch = async (step, transaction, { replacingTables }) => {
  const { intent } = step;
  const isUpdate = intent.kind === "change" && !intent.isUpsert && assignedBy(step).length > 0;
  const table = (intent.kind === "insert" || isUpdate) && intent.table;
  if (!replacingTables || !table) return undefined;
  const names = (await transaction.probe(replacingTables)) ?? [];
  if (!names.some(([name]) => String(name).toUpperCase() === bareName(table))) return undefined;
  const size = async (): Promise<number> =>
    sumOf(await transaction.probe(`SELECT count(*) FROM ${table}`)) ?? 0;
  const before = await size();
  return async (first, effects): Promise<void> => {
    const lost = before + (isUpdate ? 0 : directChanges(effects)) - (await size());
    first.indirectChanges = Math.max(first.indirectChanges ?? 0, lost);
  };
};

function bareName(table: string): string {
  return unquote(lastPart(table)).toUpperCase();
}

function directChanges(effects: readonly Effect[]): number {
  return effects.reduce((sum, { changes = 0 }) => sum + changes, 0);
}
