import { readFileSync, statSync } from "node:fs";
import { basename, extname } from "node:path";
import { ToolError } from "../../util/errors.ts";
import { formatBytes } from "../../util/text/format.ts";
import { containerOf } from "../documents/sniff.ts";
import { openDelimited } from "./delimited.ts";
import type { Note, Sheet } from "./sheet.ts";
import { NO_SEPARATOR } from "./table.ts";
import { openText, readChunks } from "./text-file.ts";
import { type TypedTable, typedTableOf } from "./typed-table.ts";

/** Delimited text and JSON Lines are streamed. The others are held whole, many times their size. */
const MAX_BYTES = { streamed: 4 * 1024 ** 3, whole: 128 * 1024 ** 2 };
const ONE_COLUMN: Note = {
  text: "Line 1 has no comma, so it was taken for the heading of one column whose values hold commas. If it is a title, ask the user to remove it.",
  isWarning: true,
};

/**
 * The tables in a CSV, TSV, JSON, JSON Lines or XLSX file, read as people save them. It blocks, and
 * the file decides for how long, so call it in a worker or a child process.
 */
export async function readDataFile(path: string): Promise<TypedTable[]> {
  return (await sheetsOf(path)).flatMap((sheet) => typedTableOf(sheet) ?? []);
}

async function sheetsOf(path: string): Promise<Sheet[]> {
  const [file, extension] = [basename(path), extname(path).toLowerCase()];
  const bytes = (): Iterable<Buffer> => readChunks(path);
  const [start = Buffer.alloc(0)] = bytes();
  // By content, since a workbook is easily saved under the name of a CSV file, and the reverse.
  const container = containerOf(start);
  const isWorkbook = container === "zip" || container === "compound";
  const limit = isWorkbook || extension === ".json" ? MAX_BYTES.whole : MAX_BYTES.streamed;
  if (statSync(path).size > limit) {
    throw new ToolError("too_large", `${file} is larger than ${formatBytes(limit)}.`, {
      hint: `CSV and JSON Lines files can have ${formatBytes(MAX_BYTES.streamed)}. Beyond that, use a database.`,
    });
  }

  if (isWorkbook) {
    return (await import("./workbook-sheets.ts")).workbookSheets(file, readFileSync(path));
  }
  if (![".json", ".jsonl", ".ndjson"].includes(extension)) {
    const { separator, rows, notes } = await openDelimited(file, bytes);
    if (separator === NO_SEPARATOR) notes.push(ONE_COLUMN);
    return [{ place: file, separator, rows, notes }];
  }
  const { jsonLinesSheet, jsonSheets } = await import("./json-sheets.ts");
  const { notes, chunks } = await openText(file, bytes);
  const sheets =
    extension === ".json"
      ? jsonSheets(file, [...chunks()].join(""))
      : [jsonLinesSheet(file, chunks)];
  return sheets.map((sheet) => ({ ...sheet, notes: [...sheet.notes, ...notes] }));
}
