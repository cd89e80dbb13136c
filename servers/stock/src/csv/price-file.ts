import { ToolError } from "@org/mcp-shared/errors";
import {
  type Column,
  columnOf,
  decimalMarkOf,
  isDate,
  type Row,
  readDates,
  readDelimited,
  readNumbers,
  unreadable,
} from "@org/mcp-shared/tables";
import { majorUnit, withoutFloatNoise } from "../market/figures.ts";
import { type CorporateAction, type Prices, UNKNOWN_CURRENCY } from "../market/prices.ts";
import { type Field, findLayout } from "./layout.ts";
import { type Entry, inOrder } from "./order.ts";

/** How many rows are searched for the decimal mark of a column that does not show its own. */
const SAMPLED_ROWS = 200;
/** A row takes far more memory than its bytes, so a file's size alone is no bound. */
const MAX_LINES = 400_000;
const TOTAL = /^(grand )?(total|sum|average)s?:?$/i;

export interface PriceFile extends Prices {
  currency: string;
  notes: string[];
}

/** Reads the prices of `symbol` from a file in any of the layouts that people download. */
export async function readPriceFile(
  file: string,
  bytes: Buffer,
  symbol: string,
): Promise<PriceFile> {
  checkLineCount(file, bytes);
  const { separator, rows: all } = await readDelimited(file, bytes);
  const { table, indexOf } = findLayout(file, all, symbol);
  const dateIndex = indexOf("date") ?? 0;
  const remarks = new Set(table.rows.filter((row) => isRemark(row, dateIndex)));
  const rows = table.rows.filter((row) => !remarks.has(row));
  const column = (field: Field): Column => {
    const index = indexOf(field);
    return index === undefined
      ? { file, name: field, cells: [] }
      : columnOf({ ...table, rows }, index);
  };

  const sample = rows.slice(0, SAMPLED_ROWS).flatMap(({ cells }) => cells);
  // Where commas separate the cells, an unquoted 1.234 comes from a program that writes points.
  const isPlain = separator === "," && !sample.some((cell) => /\d,\d/.test(cell));
  const mark = decimalMarkOf(sample) ?? (isPlain ? "." : undefined);
  const numbers = (field: Field): Array<number | undefined> => readNumbers(column(field), mark);
  const prices = (field: Field): Array<number | undefined> =>
    numbers(field).map((value) => value && withoutFloatNoise(value));

  const [open, high, low, close] = [prices("open"), prices("high"), prices("low"), prices("close")];
  const [adjClose, volume, split] = [prices("adjClose"), numbers("volume"), numbers("split")];
  const payments = { dividend: prices("dividend"), capitalGain: prices("capitalGain") };
  const dates = readDates(column("date"), { serials: true, latestYear: new Date().getFullYear() });
  const times = indexOf("time") === dateIndex ? [] : column("time").cells;

  const entries = rows.map(({ line }, index): Entry => {
    const date = dates[index];
    if (!date) {
      throw unreadable(`${file}, line ${line}`, "the row has no date", "Ask the user to add it.");
    }
    const events = (["dividend", "capitalGain"] as const).flatMap((type): CorporateAction[] => {
      const amount = payments[type][index];
      return amount ? [{ date: date.day, type, amount }] : [];
    });
    if (split[index]) events.push({ date: date.day, type: "split", ratio: split[index] });
    const figures = {
      open: open[index],
      high: high[index],
      low: low[index],
      close: close[index],
      adjClose: adjClose[index],
      volume: volume[index],
    };
    return {
      line,
      day: date.day,
      time: clockTime(times[index]?.text) ?? date.time,
      figures,
      events,
    };
  });
  const last = entries.at(-1);
  if (last && (rows.at(-1)?.cells.length ?? 0) < table.header.cells.length && isOutOfRange(last)) {
    const fault =
      "the row is short and its close is outside its low and high, so the file seems cut off";
    throw unreadable(`${file}, line ${last.line}`, fault, "Ask the user to download it again.");
  }
  const ordered = inOrder(file, entries);
  const [remark] = remarks;
  if (remark) {
    ordered.notes.push(
      `Rows without a date were skipped: ${remarks.size}, the first on line ${remark.line}.`,
    );
  }
  return { ...ordered, currency: currencyOf(column("currency"), column("close")) };
}

function checkLineCount(file: string, bytes: Buffer): void {
  for (const lineEnd of "\n\r") {
    let count = 0;
    for (let at = bytes.indexOf(lineEnd); at >= 0; at = bytes.indexOf(lineEnd, at + 1)) {
      if (++count <= MAX_LINES) continue;
      throw new ToolError("too_large", `${file} has more than ${MAX_LINES} lines.`, {
        hint: "Ask the user to keep fewer rows in it.",
      });
    }
  }
}

function isOutOfRange({ figures: { low, high, close } }: Entry): boolean {
  return close !== undefined && (close < (low ?? close) || close > (high ?? close));
}

/** A total, a source line or a comment, as opposed to prices with a mistyped or missing date. */
function isRemark({ cells }: Row, dateIndex: number): boolean {
  if (cells.some(isFigure) && !cells.some((cell) => TOTAL.test(cell))) return false;
  return !isDate(cells[dateIndex]?.trim() ?? "", { serials: true });
}

function isFigure(cell: string): boolean {
  return /\p{Nd}/u.test(cell) && !/\p{L}/u.test(cell);
}

/** A time in a column of its own: `15:30`, or Stooq's `153000`, which loses zeros in a spreadsheet. */
function clockTime(text: string | undefined): string | undefined {
  if (!text) return undefined;
  const spelled = /^\d+$/.test(text)
    ? text.padStart(6, "0").replace(/(..)(..)(..)/, "$1:$2:$3")
    : text;
  const [, hours, minutes, seconds = "00"] = /^(\d\d?):(\d\d)(?::(\d\d))?$/.exec(spelled) ?? [];
  return hours && `${hours.padStart(2, "0")}:${minutes}:${seconds}`;
}

/** Only a code counts: a dollar sign is that of a dozen currencies. */
function currencyOf({ file, cells }: Column, close: Column): string {
  const [code, other] = new Set([
    ...cells
      .map(({ text }) => text)
      .filter((text) => /^[a-z]{3}$/i.test(text))
      .map(asCurrency),
    ...close.cells.flatMap(({ text }) => /^[A-Z]{3}(?=\s)|(?<=\s)[A-Z]{3}$/.exec(text) ?? []),
  ]);
  if (!other) return code ?? /\(([A-Z]{2}[A-Za-z])\)/.exec(close.name)?.[1] ?? UNKNOWN_CURRENCY;
  throw unreadable(
    file,
    `it has prices in both ${code} and ${other}`,
    "Ask the user to keep to one.",
  );
}

/** In capitals, unless its case makes it a minor unit, as in GBp. */
function asCurrency(code: string): string {
  return majorUnit(code) === code ? code.toUpperCase() : code;
}
