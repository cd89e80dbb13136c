import mysql from "mysql2";
import type { Column } from "../sources/engine.ts";
import { integerCell } from "../sql/cells.ts";
import type { Bound } from "../sql/dialect.ts";
import { checkParameterCount } from "../sql/parameters.ts";
import { replaceTokens } from "../sql/tokens.ts";

const BINARY_CHARSET = 63;

export interface Field extends Column {
  decode(bytes: Buffer): unknown;
}

type Kind = "integer" | "float" | "decimal" | "bit" | "text" | "string";

/** By the protocol's type code. A `string` holds text or bytes, as its character set says. */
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
  integer: (bytes) => integerCell(bytes.toString()),
  float: (bytes) => Number(bytes.toString()),
  decimal: String,
  bit: (bytes) => BigInt(`0x0${bytes.toString("hex")}`),
  text: String,
  string: String,
};

/** Values are read from the server's own text: the driver's parsers round numbers and shift dates. */
export function toField({ name, columnType, characterSet }: mysql.FieldPacket): Field {
  const [type, kind] = TYPES.get(columnType) ?? ["text", "string"];
  if (kind === "string" && characterSet === BINARY_CHARSET) {
    return { name, type: "blob", numeric: false, decode: (bytes) => bytes };
  }
  return { name, type, numeric: kind !== "text" && kind !== "string", decode: DECODERS[kind] };
}

/**
 * Writes the values into the SQL as escaped literals, under the character set and SQL mode that the
 * session pins. A prepared statement would return floats with false digits.
 */
export function bind({ sql, tokens, params }: Bound): string {
  const marks = tokens.filter(({ text }) => text === "?");
  checkParameterCount(marks.length, params);
  return replaceTokens(sql, marks, (index) => ` ${mysql.escape(params[index])} `);
}
