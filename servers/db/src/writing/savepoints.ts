import type { Step } from "../engine/effects.ts";
import { unquote } from "../sql/tokens.ts";

const VERBS = /^(SAVEPOINT|RELEASE|ROLLBACK)$/;
/** Engines differ on when two names outside this pattern are the same name. */
const PLAIN_NAME = /^\w{1,63}$/;

/**
 * Follows the savepoints of a script, to tell which steps a `ROLLBACK TO` has undone. When in doubt
 * it names too few steps, so that a row is never taken for restored when it is not.
 */
export class Savepoints {
  readonly #open: Array<{ name: string; number: number }> = [];
  readonly #areNamesPlain: boolean;

  constructor(script: readonly Step[]) {
    this.#areNamesPlain = script.every((step) => PLAIN_NAME.test(savepointName(step) ?? "none"));
  }

  /** Takes each step that has run. Returns the index in the script from which steps are undone. */
  firstUndoneBy(step: Step): number {
    const name = savepointName(step);
    if (name === undefined || !this.#areNamesPlain) return step.number;
    const verb = step.tokens[0]?.word;
    if (verb === "SAVEPOINT") {
      this.#open.push({ name, number: step.number });
      return step.number;
    }
    const index = this.#open.findLastIndex((savepoint) => savepoint.name === name);
    const savepoint = this.#open[index];
    if (!savepoint) return step.number;
    this.#open.length = verb === "RELEASE" ? index : index + 1;
    return verb === "RELEASE" ? step.number : savepoint.number;
  }
}

function savepointName({ tokens }: Step): string | undefined {
  if (!VERBS.test(tokens[0]?.word ?? "")) return undefined;
  return unquote(tokens.at(-1)?.text ?? "").replace(/[a-z]/g, (letter) => letter.toUpperCase());
}
