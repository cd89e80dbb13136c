import { ToolError } from "@org/mcp-shared";
import type { Dialect, Select } from "../engine/dialect.ts";
import type { Step } from "../engine/effects.ts";
import { classifyIntent } from "../sql/intent.ts";
import type { Statement } from "../sql/parameters.ts";
import type { ParsedStatement } from "../sql/split.ts";
import { toWords, unquote } from "../sql/tokens.ts";

const BEGIN = /^(BEGIN( (DEFERRED|IMMEDIATE|EXCLUSIVE))?( (TRANSACTION|WORK))?|START TRANSACTION)$/;
const COMMIT = /^(COMMIT|END)( (TRANSACTION|WORK))?$/;
const TRANSACTION_CONTROL =
  /^(ABORT|BEGIN|COMMIT|END|START|XA|PREPARE TRANSACTION|ROLLBACK(?!( \w+)? TO ))\b/;

/**
 * Splits a script into steps and checks all of them, so that a refusal comes before anything runs.
 */
export async function planSteps(
  dialect: Dialect,
  select: Select,
  { sql, params }: Statement,
): Promise<Step[]> {
  const statements = dialect.split(sql);
  // The script runs in a transaction anyway, so its own BEGIN and COMMIT can be dropped.
  if (BEGIN.test(firstWords(statements[0]))) statements.shift();
  if (COMMIT.test(firstWords(statements.at(-1)))) statements.pop();
  if (statements.length === 0) throw new ToolError("query_failed", "The SQL holds no statement.");
  if (statements.length > 1 && params.length > 0) {
    throw new ToolError("invalid_arguments", '"params" can only be used with a single statement.', {
      hint: "Send each statement in a call of its own, or write the values into the SQL.",
    });
  }

  const steps = statements.map((statement, index): Step => {
    if (TRANSACTION_CONTROL.test(firstWords(statement))) {
      const message = `${statement.tokens[0]?.word} would break up the script's one transaction.`;
      throw new ToolError("invalid_arguments", message, {
        hint: "Leave it out. To try a script without keeping its changes, set dryRun.",
      });
    }
    const reversibility = dialect.classifyWrite(statement.tokens);
    if (reversibility === "outside-transaction" && statements.length > 1) {
      throw new ToolError(
        "invalid_arguments",
        `Statement ${index + 1} cannot run inside a transaction.`,
        { hint: "Send it in a call of its own." },
      );
    }
    return {
      ...statement,
      params,
      number: index + 1,
      intent: classifyIntent(statement),
      reversibility,
    };
  });

  const nonTransactional = await dialect.findNonTransactionalNames?.(select);
  return steps.map((step) =>
    step.tokens.some(({ word }) => nonTransactional?.has(unquote(word)))
      ? { ...step, reversibility: "irreversible" }
      : step,
  );
}

function firstWords(statement: ParsedStatement | undefined): string {
  return toWords(statement?.tokens.slice(0, 4) ?? []).join(" ");
}
