import { isSafeNumber, LosslessNumber, parse, stringify } from "lossless-json";
import { messageOf, ToolError } from "../../util/errors.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { sliceText } from "../../util/text/format.ts";
import { unreadable } from "./column.ts";
import type { Field, Sheet } from "./sheet.ts";
import type { Row } from "./table.ts";
import { checkWidth } from "./typed-table.ts";

type Records = () => Iterable<{ line: number; value: unknown }>;

const MAX_DEPTH = 500;
/** `JSON.parse` is faster, and exact unless there is a run of digits or an exponent as long as this. */
const MAY_BE_ROUNDED = /\d[\d.]{15}|\de[-+]?\d{3}/i;

/** The tables in a JSON document: itself if it is a list, else each list of records that it holds. */
export function jsonSheets(file: string, text: string): Sheet[] {
  if (text.trim() === "") return [];
  // JSON Lines is often saved as .json.
  if (/^\s*\{.*\}\s*\n\s*\{/.test(text.slice(0, 1024 ** 2))) {
    return [jsonLinesSheet(file, () => [text])];
  }
  const document = parseExactly(file, text);
  if (Array.isArray(document)) return [listSheet(file, document)];
  const grid = isRecord(document) && gridOf(document);
  if (grid) {
    return [recordSheet(file, () => grid.map((value, index) => ({ line: index + 1, value })))];
  }
  const lists = listsIn(document, []);
  if (lists.length === 0) return [listSheet(file, [document])];
  const unread = Object.keys(isRecord(document) ? document : {}).filter(
    (name) => !lists.some(([key]) => key === name || key.startsWith(`${name}_`)),
  );
  const rest = unread.length > 0 ? ` Left out: ${sliceText(unread.join(", "), 200)}.` : "";
  return lists.map(([key, list]) => ({
    ...listSheet(`${file}, "${key}"`, list),
    part: lists.length > 1 ? key : undefined,
    notes: [{ text: `The rows are those of "${key}".${rest}` }],
  }));
}

export function jsonLinesSheet(file: string, pieces: () => Iterable<string>): Sheet {
  return recordSheet(file, function* (): ReturnType<Records> {
    let line = 0;
    for (const text of linesOf(pieces())) {
      line += 1;
      if (text.trim() !== "") yield { line, value: parseExactly(`${file}, line ${line}`, text) };
    }
  });
}

function* linesOf(pieces: Iterable<string>): Generator<string> {
  let open = "";
  for (const piece of pieces) {
    const [first = "", ...rest] = piece.split(/\r?\n|\r(?!$)/);
    open += first;
    for (const next of rest) {
      yield open;
      open = next;
    }
  }
  yield open;
}

/** The records in a data frame: `{ columns, data }`, or an equally long list for each column. */
function gridOf(document: JsonObject): JsonObject[] | undefined {
  const { columns, data = document.rows } = document;
  const isNames = Array.isArray(columns) && columns.every((name) => typeof name === "string");
  if (isNames && new Set(columns).size === columns.length && Array.isArray(data)) {
    if (!data.every((row) => Array.isArray(row) && row.length === columns.length)) return undefined;
    return data.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
  }
  const lists = Object.values(document);
  if (!lists.every(Array.isArray)) return undefined;
  const [first = [], second] = lists;
  const isColumn = (list: unknown[]): boolean =>
    list.length === first.length && !list.some(isRecord);
  if (!second || first.length < 2 || !lists.every(isColumn)) return undefined;
  const names = Object.keys(document);
  return first.map((_, row) =>
    Object.fromEntries(names.map((name, index) => [name, lists[index]?.[row]])),
  );
}

function listsIn(value: unknown, path: string[]): Array<[string, unknown[]]> {
  if (Array.isArray(value)) {
    const records = value.filter((item) => item !== null);
    return records.length > 0 && records.every(isRecord) ? [[path.join("_"), records]] : [];
  }
  if (!isRecord(value) || path.length === 3) return [];
  return Object.entries(value).flatMap(([key, inner]) => listsIn(inner, [...path, key]));
}

function listSheet(place: string, list: unknown[]): Sheet {
  if (list.length > 0 && list.every(Array.isArray)) {
    const rows = list.map((cells, index) => ({
      line: index + 1,
      cells: cells.map((cell) => fieldOf(place, cell)),
    }));
    return { place, notes: [], rows: () => rows };
  }
  return recordSheet(place, () => list.map((value, index) => ({ line: index + 1, value })));
}

function recordSheet(place: string, records: Records): Sheet {
  const asRecord = (value: unknown): JsonObject => (isRecord(value) ? value : { value });
  const found = new Set<string>();
  for (const { value } of records()) {
    for (const key of Object.keys(asRecord(value))) found.add(key);
    checkWidth(place, found.size);
  }
  const keys = [...found];
  return {
    place,
    keys,
    notes: [],
    *rows(): Generator<Row<Field>> {
      for (const { line, value } of records()) {
        const record = asRecord(value);
        yield {
          line,
          cells: keys.map((key) => (Object.hasOwn(record, key) ? fieldOf(place, record[key]) : "")),
        };
      }
    },
  };
}

function isRecord(value: unknown): value is JsonObject {
  return isObject(value) && !(value instanceof LosslessNumber);
}

/** What is nested stays JSON, for SQL's own functions to open. */
function fieldOf(place: string, value: unknown): Field {
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") {
    return value;
  }
  if (value instanceof LosslessNumber && /^-?\d+$/.test(value.value)) return BigInt(value.value);
  if (value === null) return "";
  checkDepth(place, value, 1);
  return stringify(value) ?? "";
}

function checkDepth(place: string, value: unknown, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_DEPTH) {
    throw new ToolError("too_large", `${place} has a value nested more than ${MAX_DEPTH} deep.`, {
      hint: "Ask the user to export flatter records.",
    });
  }
  for (const inner of Object.values(value)) checkDepth(place, inner, depth + 1);
}

function parseExactly(place: string, text: string): unknown {
  try {
    if (!MAY_BE_ROUNDED.test(text)) return JSON.parse(text);
    return parse(text, null, (digits) =>
      isSafeNumber(digits) ? Number(digits) : new LosslessNumber(digits),
    );
  } catch (error) {
    const fault = `this is not valid JSON (${sliceText(messageOf(error), 160)})`;
    throw unreadable(place, fault, "Ask the user to correct it, or to export it again.");
  }
}
