// Measures what statements change beyond the tables they name: through triggers, functions and
// cascades.
import type { Dialect } from "../engine/dialect.ts";
import type { Transaction } from "../engine/driver.ts";
import {
  type Effect,
  fillsTable,
  type SideEffectRecorder,
  type Step,
  sumLastColumn,
  totalChanges,
} from "../engine/effects.ts";

type StepGroup = [Step, ...Step[]];

/**
 * Groups consecutive statements that start alike, so that side effects are measured once per group.
 * Measuring each of 10,000 inserts would take longer than running them.
 */
export function groupSimilarSteps(steps: readonly Step[]): StepGroup[] {
  const groupKey = ({ intent, tokens }: Step): string =>
    JSON.stringify([intent, tokens.slice(0, 3).map(({ word }) => word)]);
  const groups: StepGroup[] = [];
  for (const step of steps) {
    const last = groups.at(-1);
    if (last && groupKey(last[0]) === groupKey(step)) last.push(step);
    else groups.push([step]);
  }
  return groups;
}

/**
 * Call this before a group runs, with its first step. Call the returned function after the group.
 */
export async function monitorSideEffects(
  step: Step,
  transaction: Transaction,
  dialect: Dialect,
): Promise<(effects: readonly Effect[]) => Promise<void>> {
  const recorders = [await monitorInserts(step, transaction, dialect)];
  for (const monitor of dialect.sideEffectMonitors)
    recorders.push(await monitor(step, transaction));
  return async (effects): Promise<void> => {
    const [first] = effects;
    if (!first) return;
    for (const record of recorders) await record?.(first, effects);
  };
}

/** An insert can update or delete other rows, through a trigger or a function that it calls. */
async function monitorInserts(
  step: Step,
  transaction: Transaction,
  { changeCounter, insertCounter }: Dialect,
): Promise<SideEffectRecorder | undefined> {
  if (!fillsTable(step)) return undefined;
  const readCounter = async (): Promise<number> =>
    sumLastColumn(await transaction.probe(insertCounter ?? changeCounter)) ?? 0;
  const before = await readCounter();
  return async (first, effects): Promise<void> => {
    const inserted = insertCounter
      ? effects.reduce((sum, effect) => sum + totalChanges(effect), 0)
      : 0;
    first.indirectChanges = Math.max((await readCounter()) - before - inserted, 0);
  };
}
