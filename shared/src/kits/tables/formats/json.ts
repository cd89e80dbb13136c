import { isSafeNumber, LosslessNumber, parse, stringify } from "lossless-json";
import { messageOf, ToolError } from "../../../util/errors.ts";
import { isObject, type JsonObject } from "../../../util/json.ts";
import { sliceText } from "../../../util/text/format.ts";
import { unreadableFileError } from "../cells/column.ts";
import type { Field, Sheet } from "../cells/sheet.ts";
import { checkWidth } from "../cells/sheet.ts";
import type { Row } from "../cells/table.ts";

type Records = () => Iterable<{ line: number; value: unknown }>;

const MAX_DEPTH = 500;
/**
 * Matches a run of digits or an exponent that `JSON.parse` might round. Without a match,
 * `JSON.parse` is exact and faster.
 */
const MAY_BE_ROUNDED = /\d[\d.]{15}|\de[-+]?\d{3}/i;

/**
 * Finds the tables of a JSON document. A list is one table. Otherwise each list of records inside
 * the document is a table.
 */
export function jsonSheets(file: string, text: string): Sheet[] {
  if (text.trim() === "") return [];
  // JSON Lines is often saved as .json.
  if (/^\s*\{.*\}\s*\n\s*\{/.test(text.slice(0, 1024 ** 2))) {
    return [jsonLinesSheet(file, () => [text])];
  }
  const document = parseExactly(file, text);
  if (Array.isArray(document)) return [listSheet(file, document)];
  const records = isRecord(document) && dataFrameRecords(document);
  if (records) {
    return [recordSheet(file, () => records.map((value, index) => ({ line: index + 1, value })))];
  }
  const lists = findRecordLists(document, []);
  if (lists.length === 0) return [listSheet(file, [document])];
  const omitted = Object.keys(isRecord(document) ? document : {}).filter(
    (name) => !lists.some(([key]) => key === name || key.startsWith(`${name}_`)),
  );
  const rest = omitted.length > 0 ? ` Left out: ${sliceText(omitted.join(", "), 200)}.` : "";
  return lists.map(([key, list]) => ({
    ...listSheet(`${file}, "${key}"`, list),
    part: lists.length > 1 ? key : undefined,
    notes: [{ text: `The rows are those of "${key}".${rest}` }],
  }));
}

export function jsonLinesSheet(file: string, chunks: () => Iterable<string>): Sheet {
  return recordSheet(file, function* (): ReturnType<Records> {
    let line = 0;
    for (const text of splitIntoLines(chunks())) {
      line += 1;
      if (text.trim() !== "") yield { line, value: parseExactly(`${file}, line ${line}`, text) };
    }
  });
}

function* splitIntoLines(chunks: Iterable<string>): Generator<string> {
  let partialLine = "";
  for (const chunk of chunks) {
    const [first = "", ...rest] = chunk.split(/\r?\n|\r(?!$)/);
    partialLine += first;
    for (const next of rest) {
      yield partialLine;
      partialLine = next;
    }
  }
  yield partialLine;
}

/**
 * Converts a data frame to records. A data frame is `{ columns, data }`, or an object with a list
 * of the same length for each column.
 */
function dataFrameRecords(document: JsonObject): JsonObject[] | undefined {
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

/** Finds the lists of records up to three levels deep, each with the keys that lead to it. */
function findRecordLists(value: unknown, path: string[]): Array<[string, unknown[]]> {
  if (Array.isArray(value)) {
    const records = value.filter((item) => item !== null);
    return records.length > 0 && records.every(isRecord) ? [[path.join("_"), records]] : [];
  }
  if (!isRecord(value) || path.length === 3) return [];
  return Object.entries(value).flatMap(([key, inner]) => findRecordLists(inner, [...path, key]));
}

function listSheet(location: string, list: unknown[]): Sheet {
  if (list.length > 0 && list.every(Array.isArray)) {
    const rows = list.map((cells, index) => ({
      line: index + 1,
      cells: cells.map((cell) => toField(location, cell)),
    }));
    return { location, notes: [], rows: () => rows };
  }
  return recordSheet(location, () => list.map((value, index) => ({ line: index + 1, value })));
}

function recordSheet(location: string, records: Records): Sheet {
  const asRecord = (value: unknown): JsonObject => (isRecord(value) ? value : { value });
  const found = new Set<string>();
  for (const { value } of records()) {
    for (const key of Object.keys(asRecord(value))) found.add(key);
    checkWidth(location, found.size);
  }
  const keys = [...found];
  return {
    location,
    keys,
    notes: [],
    *rows(): Generator<Row<Field>> {
      for (const { line, value } of records()) {
        const record = asRecord(value);
        yield {
          line,
          cells: keys.map((key) =>
            Object.hasOwn(record, key) ? toField(location, record[key]) : "",
          ),
        };
      }
    },
  };
}

function isRecord(value: unknown): value is JsonObject {
  return isObject(value) && !(value instanceof LosslessNumber);
}

/**
 * Converts a JSON value to a field. A nested value stays JSON text, which SQL's JSON functions can
 * read.
 */
function toField(location: string, value: unknown): Field {
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") {
    return value;
  }
  if (value instanceof LosslessNumber && /^-?\d+$/.test(value.value)) return BigInt(value.value);
  if (value === null) return "";
  checkDepth(location, value, 1);
  return stringify(value) ?? "";
}

function checkDepth(location: string, value: unknown, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_DEPTH) {
    throw new ToolError(
      "too_large",
      `${location} has a value nested more than ${MAX_DEPTH} deep.`,
      {
        hint: "Ask the user to export flatter records.",
      },
    );
  }
  for (const inner of Object.values(value)) checkDepth(location, inner, depth + 1);
}

function parseExactly(location: string, text: string): unknown {
  try {
    if (!MAY_BE_ROUNDED.test(text)) return JSON.parse(text);
    return parse(text, null, (digits) =>
      isSafeNumber(digits) ? Number(digits) : new LosslessNumber(digits),
    );
  } catch (error) {
    const reason = `this is not valid JSON (${sliceText(messageOf(error), 160)})`;
    throw unreadableFileError(
      location,
      reason,
      "Ask the user to correct it, or to export it again.",
    );
  }
}
