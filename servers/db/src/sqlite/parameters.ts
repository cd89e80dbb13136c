import { ToolError } from "@org/mcp-shared";
import type { Cell } from "../sources/engine.ts";
import type { Bindings } from "./messages.ts";

const PLACEHOLDER = /^(?:\?|[:@$].)/;

/**
 * Pairs `params` with a statement's placeholders. The driver fills only a bare `?` by position, so
 * `?2` and `$2` get the value with that number, and names get theirs in order of first use.
 */
export function bind(tokens: readonly string[], params: readonly Cell[]): Bindings {
  if (params.some(mayBeRounded)) {
    throw new ToolError(
      "invalid_arguments",
      'An integer in "params" is beyond 2^53, where JSON loses digits.',
      {
        hint: "Pass it as a string, and write CAST(? AS INTEGER) in the SQL.",
      },
    );
  }
  const placeholders = tokens.filter((token) => PLACEHOLDER.test(token));
  const names = [...new Set(placeholders.map((placeholder) => placeholder.slice(1)))];
  const isNumbered = names.every((name) => /^[1-9]\d*$/.test(name));
  if (names.length > 1 && !isNumbered && names.some((name) => /^\d*$/.test(name))) {
    throw new ToolError("invalid_arguments", "The SQL mixes styles of placeholder.", {
      hint: "Use ? throughout.",
    });
  }

  const isPositional = names[0] === "";
  const numbers = names.map((name, index) => (isNumbered ? Number(name) : index + 1));
  const expected = isPositional ? placeholders.length : numbers.reduce((a, b) => Math.max(a, b), 0);
  if (params.length !== expected) {
    throw new ToolError(
      "invalid_arguments",
      `The SQL takes ${expected} parameter(s), and "params" has ${params.length}.`,
      {
        hint: 'Give one value in "params" for each placeholder.',
      },
    );
  }
  if (isPositional) return { positional: [...params], named: {} };
  const named = names.map((name, index): [string, Cell] => [
    name,
    params[(numbers[index] ?? 0) - 1] ?? null,
  ]);
  return { positional: [], named: Object.fromEntries(named) };
}

/** Past 2^63 a number can only be meant as a REAL. */
function mayBeRounded(cell: Cell): boolean {
  return (
    typeof cell === "number" &&
    Math.abs(cell) > Number.MAX_SAFE_INTEGER &&
    Math.abs(cell) <= 2 ** 63
  );
}
