import { ToolError } from "@org/mcp-shared";
import * as z from "zod";
import type { Dialect, Select } from "../engine/dialect.ts";
import type { Transaction } from "../engine/driver.ts";
import type { Effect, Step } from "../engine/effects.ts";
import type { Engine } from "../engine/engine.ts";
import { withNameSuggestion } from "../engine/names.ts";
import { UnknownNameError } from "../sql/errors.ts";
import { checkStatement, type Statement } from "../sql/parameters.ts";
import { estimate, measure } from "./measure.ts";
import { buildPreview, shortenSql } from "./preview.ts";
import { groupSimilarSteps, monitorSideEffects } from "./side-effects.ts";
import { planSteps } from "./steps.ts";

export interface Script extends Statement {
  dryRun: boolean;
  /** Called before a destructive change is committed. If the call throws, nothing is changed. */
  confirm(preview: string): Promise<void>;
}

export const statementReport = z.object({
  sql: z.string(),
  /** This is absent if the rows cannot be counted without running the statement. */
  changes: z.number().optional(),
  /** The rows changed through triggers, cascades and functions. */
  indirectChanges: z.number().optional(),
  ran: z.boolean(),
  reversible: z.boolean(),
});
export type StatementReport = z.output<typeof statementReport>;

/**
 * Runs a script in one transaction. Confirmation is requested inside the transaction, just before
 * the commit, so the user agrees to the count of exactly the rows that then change.
 */
export async function executeScript(
  engine: Engine,
  script: Script,
  signal: AbortSignal,
): Promise<StatementReport[]> {
  checkStatement(script);
  try {
    return (await runScript(engine, script, signal)).map(toReport);
  } catch (error) {
    throw await withNameSuggestion(engine, error, script.sql, signal);
  }
}

async function runScript(engine: Engine, script: Script, signal: AbortSignal): Promise<Effect[]> {
  const { dialect } = engine;
  const select: Select = (statement) => engine.select(statement, signal);
  const steps = await planSteps(dialect, select, script);
  const confirmIfNeeded = async (effects: Effect[]): Promise<void> => {
    const preview = buildPreview(effects);
    if (preview !== undefined) await script.confirm(preview);
  };
  // Without `beforeCommit`, the steps are rolled back.
  const run = (
    selected: Step[],
    beforeCommit?: (effects: Effect[]) => Promise<void>,
  ): Promise<Effect[]> =>
    engine.write(
      selected[0]?.reversibility === "outside-transaction" ? "autocommit" : "transaction",
      async (transaction) => {
        const effects = await runSteps(selected, transaction, dialect);
        if (!beforeCommit) return effects;
        await beforeCommit(effects);
        await transaction.commit();
        return effects;
      },
      signal,
    );

  const firstIrreversible = steps.findIndex(({ reversibility }) => reversibility !== "reversible");
  if (firstIrreversible === -1) return run(steps, script.dryRun ? undefined : confirmIfNeeded);

  // Only the start of this script can be tried and rolled back, so the user confirms before the
  // real run.
  const reversibleSteps = steps.slice(0, firstIrreversible);
  const expected = [
    ...(reversibleSteps.length > 0 ? await run(reversibleSteps) : []),
    ...(await estimate(steps.slice(firstIrreversible), reversibleSteps, select)),
  ];
  if (script.dryRun) return expected;
  await confirmIfNeeded(expected);
  return run(steps, async () => {});
}

async function runSteps(
  steps: readonly Step[],
  transaction: Transaction,
  dialect: Dialect,
): Promise<Effect[]> {
  const effects: Effect[] = [];
  for (const group of groupSimilarSteps(steps)) {
    const recordSideEffects = await monitorSideEffects(group[0], transaction, dialect);
    for (const step of group) {
      try {
        effects.push(await measure(step, transaction, dialect));
      } catch (error) {
        throw error instanceof ToolError ? withStatementContext(error, step, steps) : error;
      }
    }
    await recordSideEffects(effects.slice(-group.length));
  }
  return effects;
}

/** Adds to an error which statement failed, and whether earlier statements took effect. */
function withStatementContext(error: ToolError, failed: Step, steps: readonly Step[]): ToolError {
  const irreversible = steps
    .slice(0, failed.number)
    .findLast(({ reversibility }) => reversibility !== "reversible");
  const message = [
    error.message,
    steps.length > 1 && `It happened in statement ${failed.number}: ${shortenSql(failed.sql)}`,
    irreversible
      ? `The database cannot roll back statement ${irreversible.number}, so what ran up to there may have taken effect.`
      : "Nothing was changed.",
  ]
    .filter(Boolean)
    .join("\n");
  return error instanceof UnknownNameError
    ? new UnknownNameError(message, error.kind, error.identifier)
    : new ToolError(error.code, message, {
        hint: error.hint,
        retryable: error.retryable && !irreversible,
      });
}

function toReport({ step, ran, changes, indirectChanges }: Effect): StatementReport {
  return {
    sql: shortenSql(step.sql),
    changes: changes ?? (ran ? 0 : undefined),
    indirectChanges: indirectChanges || undefined,
    ran,
    reversible: step.reversibility === "reversible",
  };
}
