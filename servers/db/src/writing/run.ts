import { ToolError } from "@org/mcp-shared";
import type { Script, StatementReport } from "../sources/engine.ts";
import type { Dialect, Driver, Select, Transaction } from "../sql/dialect.ts";
import { UnknownName } from "../sql/refusals.ts";
import { type Effect, estimate, measure } from "./effects.ts";
import { abridge, previewOf } from "./preview.ts";
import { batchesOf, watchSideEffects } from "./side-effects.ts";
import { planSteps, type Step } from "./steps.ts";

interface Database {
  dialect: Dialect;
  driver: Driver;
  select: Select;
}

/**
 * Runs a script in one transaction. Consent is sought inside it, after the statements and before
 * the commit, so the count that the user agrees to is that of the very rows that then change.
 */
export async function runScript(
  { dialect, driver, select }: Database,
  script: Script,
  signal: AbortSignal,
): Promise<StatementReport[]> {
  const steps = await planSteps(dialect, select, script);
  const seekConsent = async (effects: Effect[]): Promise<void> => {
    const preview = previewOf(effects);
    if (preview !== undefined) await script.confirm(preview);
  };
  const run = (some: Step[], finish?: (effects: Effect[]) => Promise<void>): Promise<Effect[]> =>
    driver.write(
      some[0]?.permanence === "alone" ? "bare" : "transaction",
      async (transaction) => {
        const effects = await runSteps(some, transaction, dialect);
        if (!finish) return effects;
        await finish(effects);
        await transaction.commit();
        return effects;
      },
      signal,
    );

  const firstLasting = steps.findIndex(({ permanence }) => permanence !== "reversible");
  if (firstLasting === -1) {
    return (await run(steps, script.dryRun ? undefined : seekConsent)).map(toReport);
  }

  // Only the start of this script can be tried out, so consent has to come before the real run.
  const start = steps.slice(0, firstLasting);
  const expected = [
    ...(start.length > 0 ? await run(start) : []),
    ...(await estimate(steps.slice(firstLasting), start, select)),
  ];
  if (script.dryRun) return expected.map(toReport);
  await seekConsent(expected);
  return (await run(steps, async () => {})).map(toReport);
}

async function runSteps(
  steps: readonly Step[],
  transaction: Transaction,
  dialect: Dialect,
): Promise<Effect[]> {
  const effects: Effect[] = [];
  for (const batch of batchesOf(steps)) {
    const settle = await watchSideEffects(batch[0], transaction, dialect);
    for (const step of batch) {
      try {
        effects.push(await measure(step, transaction, dialect));
      } catch (error) {
        throw error instanceof ToolError ? locate(error, step, steps) : error;
      }
    }
    await settle(effects.slice(-batch.length));
  }
  return effects;
}

/** Adds which statement failed, and what became of the others. */
function locate(error: ToolError, failed: Step, steps: readonly Step[]): ToolError {
  const lasting = steps
    .slice(0, failed.number)
    .findLast(({ permanence }) => permanence !== "reversible");
  const message = [
    error.message,
    steps.length > 1 && `It happened in statement ${failed.number}: ${abridge(failed.sql)}`,
    lasting
      ? `The database cannot roll back statement ${lasting.number}, so what ran up to there may have taken effect.`
      : "Nothing was changed.",
  ]
    .filter(Boolean)
    .join("\n");
  return error instanceof UnknownName
    ? new UnknownName(message, error.kind, error.written)
    : new ToolError(error.code, message, {
        hint: error.hint,
        retryable: error.retryable && !lasting,
      });
}

function toReport({ step, ran, changes, indirectChanges }: Effect): StatementReport {
  return {
    sql: abridge(step.sql),
    changes: changes ?? (ran ? 0 : undefined),
    indirectChanges: indirectChanges || undefined,
    ran,
    reversible: step.permanence === "reversible",
  };
}
