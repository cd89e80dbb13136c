import { ToolError } from "@org/mcp-shared";
import type { Cell, Statement } from "../sources/engine.ts";

/** Refuses what no database would receive as it was meant. */
export function checkStatement({ sql, params }: Statement): void {
  if (sql.includes("\0")) {
    const message = "The SQL holds a NUL character, where the database would stop reading.";
    throw new ToolError("invalid_arguments", message, {
      hint: 'Remove it, or pass that text in "params".',
    });
  }
  if (params.some(mayBeRounded)) {
    const message = 'An integer in "params" is beyond 2^53, where JSON loses digits.';
    throw new ToolError("invalid_arguments", message, {
      hint: "Pass it as a string, and CAST it to an integer type in the SQL.",
    });
  }
}

export function checkParameterCount(expected: number, params: readonly Cell[]): void {
  if (params.length === expected) return;
  const message = `The SQL takes ${expected} parameter(s), and "params" has ${params.length}.`;
  throw new ToolError("invalid_arguments", message, {
    hint: 'Give one value in "params" for each placeholder.',
  });
}

/** Past 2^64 a number can only be meant as a float. */
function mayBeRounded(cell: Cell): boolean {
  return (
    typeof cell === "number" &&
    Math.abs(cell) > Number.MAX_SAFE_INTEGER &&
    Math.abs(cell) <= 2 ** 64
  );
}
