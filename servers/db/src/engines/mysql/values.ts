import mysql from "mysql2";
import { type Column, toIntegerCell } from "../../sql/cells.ts";
import { type BoundStatement, checkParameterCount } from "../../sql/parameters.ts";
import { replaceTokens } from "../../sql/tokens.ts";

const BINARY_CHARSET = 63;

export interface Field extends Column {
  decode(bytes: Buffer): unknown;
}

type Kind = "integer" | "float" | "decimal" | "bit" | "text" | "string";

/**
 * The keys are the protocol's type codes. A `string` holds text or bytes, as its character set
 * says.
 */
const TYPES = new Map<number | undefined, [name: string, kind: Kind]>([
  [0, ["decimal", "decimal"]],
  [1, ["tinyint", "integer"]],
  [2, ["smallint", "integer"]],
  [3, ["int", "integer"]],
  [4, ["float", "float"]],
  [5, ["double", "float"]],
  [6, ["null", "text"]],
  [7, ["timestamp", "text"]],
  [8, ["bigint", "integer"]],
  [9, ["mediumint", "integer"]],
  [10, ["date", "text"]],
  [11, ["time", "text"]],
  [12, ["datetime", "text"]],
  [13, ["year", "integer"]],
  [16, ["bit", "bit"]],
  [245, ["json", "text"]],
  [246, ["decimal", "decimal"]],
  [253, ["varchar", "string"]],
  [254, ["char", "string"]],
]);

const DECODERS: Record<Kind, Field["decode"]> = {
  integer: (bytes) => toIntegerCell(bytes.toString()),
  float: (bytes) => Number(bytes.toString()),
  decimal: String,
  bit: (bytes) => BigInt(`0x0${bytes.toString("hex")}`),
  text: String,
  string: String,
};

/**
 * Values are decoded from the server's text, because mysql2 would round numbers and shift dates.
 */
export function toField({ name, columnType, characterSet }: mysql.FieldPacket): Field {
  const [type, kind] = TYPES.get(columnType) ?? ["text", "string"];
  if (kind === "string" && characterSet === BINARY_CHARSET) {
    return { name, type: "blob", numeric: false, decode: (bytes) => bytes };
  }
  return { name, type, numeric: kind !== "text" && kind !== "string", decode: DECODERS[kind] };
}

/**
 * Writes the parameters into the SQL as escaped literals. The escaping is safe because the session
 * fixes the character set and the SQL mode. A prepared statement would return floats with false
 * digits.
 */
export function bind({ sql, tokens, params }: BoundStatement): string {
  const placeholders = tokens.filter(({ text }) => text === "?");
  checkParameterCount(placeholders.length, params);
  return replaceTokens(sql, placeholders, (index) => ` ${mysql.escape(params[index])} `);
}
