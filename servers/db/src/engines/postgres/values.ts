import pg from "pg";
import { type Cell, toIntegerCell } from "../../sql/cells.ts";
import { type BoundStatement, checkParameterCount } from "../../sql/parameters.ts";
import { replaceTokens } from "../../sql/tokens.ts";

const { BOOL, BYTEA, FLOAT4, FLOAT8, INT2, INT4, INT8, NUMERIC, OID } = pg.types.builtins;

const PARSERS = new Map<number, (text: string) => unknown>([
  [BOOL, (text): boolean => text === "t"],
  [BYTEA, (text): Buffer => Buffer.from(text.slice(2), "hex")],
  [FLOAT4, Number],
  [FLOAT8, Number],
  [INT2, Number],
  [INT4, Number],
  [INT8, toIntegerCell],
  [OID, Number],
]);

export const NUMERIC_TYPES: ReadonlySet<number> = new Set([
  FLOAT4,
  FLOAT8,
  INT2,
  INT4,
  INT8,
  NUMERIC,
  OID,
]);

/**
 * A type without a parser stays as the server prints it, because pg would shift dates and round
 * JSON.
 */
export const exactTypes: pg.CustomTypesConfig = {
  getTypeParser: (type: number) => PARSERS.get(type) ?? String,
};

/**
 * Rewrites each `?` as `$1`, `$2` and so on. If the SQL already uses `$1`, or if there are no
 * parameters, `?` is left alone, because it is also a JSON operator.
 */
export function bind({ sql, tokens, params }: BoundStatement): { text: string; values: Cell[] } {
  const highest = tokens.reduce(
    (most, { text }) => Math.max(most, Number(/^\$(\d+)$/.exec(text)?.[1] ?? 0)),
    0,
  );
  // In a function's definition, $1 is the function's own argument.
  if (params.length === 0 && tokens[0]?.word === "CREATE") return { text: sql, values: [] };
  const placeholders =
    highest > 0 || params.length === 0 ? [] : tokens.filter(({ text }) => text === "?");
  checkParameterCount(highest || placeholders.length, params);
  return { text: replaceTokens(sql, placeholders, (index) => ` $${index + 1} `), values: params };
}
