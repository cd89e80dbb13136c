// Decides what SQLite's counts cannot show. The schema needs no check, because a trigger or
// function cannot change it.
import type { Transaction } from "../../engine/driver.ts";
import {
  type Inspection,
  type Measurement,
  type Meter,
  NOT_MEASURED,
  type Step,
} from "../../engine/effects.ts";
import { doubleQuote, unquote } from "../../sql/tokens.ts";
import { SqliteTransaction } from "./driver.ts";

/** These commands empty a full-text index, and report one row. */
const EMPTIES_INDEX = /^'DELETE-ALL'$/;

export async function inspectScript(steps: Step[]): Promise<Inspection> {
  return {
    steps: steps.map((step) => ({ ...step, concern: step.concern ?? findConcern(step) })),
    startMeter: async (transaction) => createMeter(transaction),
  };
}

function findConcern({ intent, tokens }: Step): string | undefined {
  if (intent.kind === "change" && tokens.some(({ word }) => unquote(word) === "SQLITE_SEQUENCE")) {
    return "resets a counter of ids";
  }
  const emptiesIndex =
    intent.kind === "insert" && tokens.some(({ word }) => EMPTIES_INDEX.test(word));
  return emptiesIndex ? "may empty a full-text index" : undefined;
}

function createMeter(transaction: Transaction): Meter {
  return {
    async measure(_steps, run): Promise<Measurement> {
      await run();
      if (!(transaction instanceof SqliteTransaction)) {
        return { rows: 0, deletions: new Map(), concerns: [NOT_MEASURED] };
      }
      const deletions = new Map<string, number>();
      let rows = 0;
      for (const { table, changed, deleted } of await transaction.takeLosses()) {
        const name = `main.${doubleQuote(table)}`;
        rows += changed + deleted;
        if (deleted > 0) deletions.set(name, (deletions.get(name) ?? 0) + deleted);
      }
      return { rows, deletions, concerns: [] };
    },
  };
}
