// Tells the caller of a failed script what has become of the data.
import { ToolError } from "@org/mcp-shared";
import type { Step } from "../engine/effects.ts";
import { LockTimeoutError, UnknownNameError } from "../sql/errors.ts";
import { shortenSql } from "./preview.ts";

const HOW_TO_CHECK =
  "Do not repeat the call yet. Use query or describe_table to look for the script's changes, and run again only what is missing.";

/**
 * At the call's deadline the library answers with a timeout that invites a retry. A script that may
 * have taken effect reports its unknown outcome this much earlier.
 */
const DEADLINE_MARGIN_MS = 200;

/**
 * Reports an unknown outcome if the database stops answering once a script may have taken effect.
 */
export class OutcomeGuard {
  readonly #deadline: number;
  readonly #isAtomic: boolean;
  #timer: NodeJS.Timeout | undefined;
  #giveUp = (_error: ToolError): void => {};

  /** `deadline` is on the clock of `performance.now()`. */
  constructor(deadline: number, isAtomic: boolean) {
    this.#deadline = deadline;
    this.#isAtomic = isAtomic;
  }

  /** Call this before the commit, or before the first statement that has no rollback. */
  startTakingEffect(): void {
    const timeLeft = this.#deadline - DEADLINE_MARGIN_MS - performance.now();
    if (timeLeft <= 0) {
      throw new ToolError("timeout", "No time was left to commit. Nothing was changed.");
    }
    this.#timer = setTimeout(() => {
      this.#giveUp(new ToolError("timeout", "The database did not answer within the time limit."));
    }, timeLeft);
  }

  async watch<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await new Promise<Result>((resolve, reject) => {
        this.#giveUp = reject;
        work.then(resolve, reject);
      });
    } catch (error) {
      const isUnanswered =
        error instanceof ToolError && /^(timeout|upstream_unavailable)$/.test(error.code);
      throw isUnanswered && this.#timer ? this.#unknownOutcomeError(error) : error;
    } finally {
      clearTimeout(this.#timer);
    }
  }

  #unknownOutcomeError({ code, message }: ToolError): ToolError {
    const outcome = this.#isAtomic
      ? "the commit was sent, so the script took effect either whole or not at all"
      : "the script cannot be rolled back, so any part of it may have taken effect";
    return new ToolError(code, `${message}\nThe outcome is unknown: ${outcome}.`, {
      hint: HOW_TO_CHECK,
      retryable: false,
    });
  }
}

/** Adds to an error which statement failed, and whether earlier statements took effect. */
export function withStatementContext(
  error: ToolError,
  failed: Step,
  script: readonly Step[],
): ToolError {
  // A lone change to the schema that could not get its lock has not started.
  const hasNotStarted =
    error instanceof LockTimeoutError && script.length === 1 && failed.tokens[0]?.word === "ALTER";
  const irreversible = script
    .slice(0, hasNotStarted ? 0 : failed.number)
    .findLast(({ reversibility }) => reversibility !== "reversible");
  const message = [
    error.message,
    script.length > 1 && `It happened in statement ${failed.number}: ${shortenSql(failed.sql)}`,
    irreversible
      ? `The database cannot roll back statement ${irreversible.number}, so what ran up to there may have taken effect.`
      : "Nothing was changed.",
  ]
    .filter(Boolean)
    .join("\n");
  if (error instanceof UnknownNameError) {
    return new UnknownNameError(message, error.kind, error.identifier);
  }
  return new ToolError(error.code, message, {
    hint: irreversible && error.retryable ? HOW_TO_CHECK : error.hint,
    retryable: error.retryable && !irreversible,
  });
}
