// The steps of a script and their measured effects, as an engine's side-effect monitors see them.

import type { Cell } from "../sql/cells.ts";
import type { Intent } from "../sql/intent.ts";
import type { BoundStatement } from "../sql/parameters.ts";
import type { Transaction } from "./driver.ts";

/**
 * A rollback does not undo an `irreversible` statement. An `outside-transaction` statement cannot
 * even run inside a transaction.
 */
export type Reversibility = "reversible" | "irreversible" | "outside-transaction";

/** One statement of a script. */
export interface Step extends BoundStatement {
  /** The position in the script, counted from 1. */
  number: number;
  intent: Intent;
  reversibility: Reversibility;
}

export interface Effect {
  step: Step;
  ran: boolean;
  /** This is unknown for some statements that have not run, and for a drop that names no table. */
  changes: number | undefined;
  /** The rows changed through triggers, cascades and functions. */
  indirectChanges?: number;
  isEveryRow?: boolean;
  /** The tables that a function or procedure dropped or truncated when the statement called it. */
  droppedTables?: string[];
  /** Whether the change may cascade to rows that cannot be counted. */
  mayCascade?: boolean;
}

/**
 * Called before a group of similar statements runs, with the first of them. The monitor takes its
 * baseline and returns a recorder, or returns nothing if it does not apply to the group.
 */
export type SideEffectMonitor = (
  step: Step,
  transaction: Transaction,
) => Promise<SideEffectRecorder | undefined>;

/** Called after the group has run. It records the side effects of the whole group on `first`. */
export type SideEffectRecorder = (first: Effect, effects: readonly Effect[]) => Promise<void>;

/** Whether a step adds rows to a table. Such a step may call any function to compute the rows. */
export function fillsTable({ intent, tokens }: Step): boolean {
  const has = (keyword: string): boolean => tokens.some(({ word }) => word === keyword);
  const createsFromQuery = intent.kind === "other" && tokens[0]?.word === "CREATE" && has("SELECT");
  return intent.kind === "insert" || (createsFromQuery && !has("TRIGGER"));
}

export function totalChanges({ changes = 0, indirectChanges = 0 }: Effect): number {
  return changes + indirectChanges;
}

export function sumDirectChanges(effects: readonly Effect[]): number {
  return effects.reduce((sum, { changes = 0 }) => sum + changes, 0);
}

export function sumLastColumn(rows: Cell[][] | undefined): number | undefined {
  return rows?.reduce((sum, row) => sum + Number(row.at(-1)), 0);
}
