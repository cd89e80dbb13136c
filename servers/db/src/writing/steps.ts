import { ToolError } from "@org/mcp-shared";
import type { Rules } from "../engine/dialect.ts";
import type { Step } from "../engine/effects.ts";
import { classifyIntent } from "../sql/intent.ts";
import type { Statement } from "../sql/parameters.ts";
import type { ParsedStatement } from "../sql/split.ts";
import { toWords } from "../sql/tokens.ts";

const BEGIN = /^(BEGIN( (DEFERRED|IMMEDIATE|EXCLUSIVE))?( (TRANSACTION|WORK))?|START TRANSACTION)$/;
const COMMIT = /^(COMMIT|END)( (TRANSACTION|WORK))?$/;
const TRANSACTION_CONTROL =
  /^(ABORT|BEGIN|COMMIT|END|START|XA|PREPARE TRANSACTION|ROLLBACK(?!( \w+)? TO ))\b/;

/**
 * Splits a script into steps and checks all of them, so that a refusal comes before anything runs.
 */
export function planSteps(rules: Rules, { sql, params }: Statement): Step[] {
  const statements = rules.split(sql);
  // The script runs in a transaction anyway, so its own BEGIN and COMMIT can be dropped.
  if (BEGIN.test(firstWords(statements[0]))) statements.shift();
  if (COMMIT.test(firstWords(statements.at(-1)))) statements.pop();
  if (statements.length === 0) throw new ToolError("query_failed", "The SQL holds no statement.");
  if (statements.length > 1 && params.length > 0) {
    throw new ToolError("invalid_arguments", '"params" can only be used with a single statement.', {
      hint: "Send each statement in a call of its own, or write the values into the SQL.",
    });
  }

  return statements.map((statement, index): Step => {
    if (TRANSACTION_CONTROL.test(firstWords(statement))) {
      const message = `${statement.tokens[0]?.word} would break up the script's one transaction.`;
      throw new ToolError("invalid_arguments", message, {
        hint: "Leave it out. To try a script without keeping its changes, set dryRun.",
      });
    }
    const reversibility = rules.classifyWrite(statement.tokens);
    if (reversibility === "outside-transaction" && statements.length > 1) {
      throw new ToolError(
        "invalid_arguments",
        `Statement ${index + 1} cannot run inside a transaction.`,
        { hint: "Send it in a call of its own." },
      );
    }
    const intent = classifyIntent(statement);
    const isKnown = intent.kind === "drop" || rules.isKnownForm(statement.tokens);
    const concern = isKnown ? undefined : "is not of a form that is known to be harmless";
    return { ...statement, params, number: index + 1, intent, reversibility, concern };
  });
}

function firstWords(statement: ParsedStatement | undefined): string {
  return toWords(statement?.tokens.slice(0, 4) ?? []).join(" ");
}
