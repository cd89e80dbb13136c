import { ToolError } from "@org/mcp-shared";
import type { Statement } from "../sources/engine.ts";
import type { Bound, Dialect, Permanence, Select } from "../sql/dialect.ts";
import type { Parsed } from "../sql/split.ts";
import { unquote, wordsOf } from "../sql/tokens.ts";
import { type Intent, intentOf } from "./intent.ts";

export interface Step extends Bound {
  /** Its place in the script, from 1. */
  number: number;
  intent: Intent;
  permanence: Permanence;
}

const BEGIN = /^(BEGIN( (DEFERRED|IMMEDIATE|EXCLUSIVE))?( (TRANSACTION|WORK))?|START TRANSACTION)$/;
const COMMIT = /^(COMMIT|END)( (TRANSACTION|WORK))?$/;
const CONTROL = /^(ABORT|BEGIN|COMMIT|END|START|XA|PREPARE TRANSACTION|ROLLBACK(?!( \w+)? TO ))\b/;

/** Splits a script and judges all of it, before any of it runs. */
export async function planSteps(
  dialect: Dialect,
  select: Select,
  { sql, params }: Statement,
): Promise<Step[]> {
  const statements = dialect.split(sql);
  // The script's own BEGIN and COMMIT ask for just what it gets anyway.
  if (BEGIN.test(startOf(statements[0]))) statements.shift();
  if (COMMIT.test(startOf(statements.at(-1)))) statements.pop();
  if (statements.length === 0) throw new ToolError("query_failed", "The SQL holds no statement.");
  if (statements.length > 1 && params.length > 0) {
    throw new ToolError("invalid_arguments", '"params" can only be used with a single statement.', {
      hint: "Send each statement in a call of its own, or write the values into the SQL.",
    });
  }

  const steps = statements.map((statement, index): Step => {
    if (CONTROL.test(startOf(statement))) {
      const message = `${statement.tokens[0]?.word} would break up the script's one transaction.`;
      throw new ToolError("invalid_arguments", message, {
        hint: "Leave it out. To try a script without keeping its changes, set dryRun.",
      });
    }
    const permanence = dialect.judgeWrite(statement.tokens);
    if (permanence === "alone" && statements.length > 1) {
      throw new ToolError(
        "invalid_arguments",
        `Statement ${index + 1} cannot run inside a transaction.`,
        { hint: "Send it in a call of its own." },
      );
    }
    return { ...statement, params, number: index + 1, intent: intentOf(statement), permanence };
  });

  const lasting = await dialect.lastingNames?.(select);
  return steps.map((step) =>
    step.tokens.some(({ word }) => lasting?.has(unquote(word)))
      ? { ...step, permanence: "lasting" }
      : step,
  );
}

function startOf(statement: Parsed | undefined): string {
  return wordsOf(statement?.tokens.slice(0, 4) ?? []).join(" ");
}
