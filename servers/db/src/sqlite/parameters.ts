import { ToolError } from "@org/mcp-shared";
import type { Cell } from "../sources/engine.ts";
import { checkParameterCount } from "../sql/parameters.ts";
import type { Token } from "../sql/tokens.ts";
import type { Bindings } from "./messages.ts";

const PLACEHOLDER = /^(?:\?|[:@$].)/;

/**
 * Pairs `params` with a statement's placeholders. The driver fills only a bare `?` by position, so
 * `?2` and `$2` get the value with that number, and names get theirs in order of first use.
 */
export function bind(tokens: readonly Token[], params: readonly Cell[]): Bindings {
  const placeholders = tokens.map(({ text }) => text).filter((text) => PLACEHOLDER.test(text));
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
  checkParameterCount(expected, params);
  if (isPositional) return { positional: [...params], named: {} };
  const named = names.map((name, index): [string, Cell] => [
    name,
    params[(numbers[index] ?? 0) - 1] ?? null,
  ]);
  return { positional: [], named: Object.fromEntries(named) };
}
