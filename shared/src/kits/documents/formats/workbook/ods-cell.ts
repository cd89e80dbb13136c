// Reads the value of one OpenDocument cell from its attributes and the text that it shows.
import { findUnit, formatDuration, roundNumber, tidyTimestamp } from "./number-format.ts";
import type { CellDetails, CellValue } from "./worksheet.ts";

const DURATION = /^(-)?P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;

export type Attributes = Record<string, string | undefined>;

interface TypedCell {
  value: CellValue;
  details?: CellDetails | undefined;
}

export function readCell(attributes: Attributes, shown: string): TypedCell {
  const stored = attributes["office:value"] ?? "";
  // LibreOffice saves an error such as #DIV/0! as the number 0, with this mark.
  if (attributes["calcext:value-type"] === "error") return { value: shown };
  switch (attributes["office:value-type"]) {
    case "percentage":
      return readPercentage(stored, shown);
    case "currency":
      return {
        value: readNumber(stored),
        details: findUnit(shown) ?? { unit: attributes["office:currency"] },
      };
    case "float":
      return readFloat(stored, shown);
    case "date":
      return { value: tidyTimestamp(attributes["office:date-value"] ?? shown) };
    case "time":
      return { value: readDuration(attributes["office:time-value"] ?? "") ?? shown };
    case "boolean":
      return { value: attributes["office:boolean-value"] === "true" };
    case undefined:
      return shown || !attributes["table:formula"]
        ? { value: shown }
        : { value: "", details: { isUncalculated: true } };
    default:
      return { value: shown || (attributes["office:string-value"] ?? "") };
  }
}

/** A cell has this type even if its percent sign is only text, so that 25 is shown as 25%. */
function readPercentage(stored: string, shown: string): TypedCell {
  const literal = Math.abs(Number(stored)) >= 1 ? readFloat(stored, shown) : undefined;
  return literal?.details ? literal : { value: readNumber(stored), details: { unit: "%" } };
}

/** The text that the cell shows is the only sign of leading zeros, as in 00123, and of a unit. */
function readFloat(stored: string, shown: string): TypedCell {
  const value = readNumber(stored);
  if (shown === (value === 0 ? "FALSE" : "TRUE")) return { value: value !== 0 };
  if (/^0\d[\d -]*$/.test(shown) && Number(shown.replace(/\D/g, "")) === value) {
    return { value: shown };
  }
  // A format can scale the number, as in 1.2M, and its unit then does not fit the stored value.
  const digits = /\d[\d.,'’\s]*/.exec(shown)?.[0] ?? "";
  const readings = [digits.replace(/[^\d.]/g, ""), digits.replace(/[^\d,]/g, "").replace(",", ".")];
  const isUnscaled = readings.some(
    (reading) => Math.abs(Number(reading) - Math.abs(Number(stored))) < 1,
  );
  return { value, details: isUnscaled && !/\dE[-+]?\d/.test(shown) ? findUnit(shown) : undefined };
}

function readNumber(stored: string): CellValue {
  if (/^-?\d{16,}$/.test(stored)) return BigInt(stored);
  return stored === "" || Number.isNaN(Number(stored)) ? stored : roundNumber(Number(stored));
}

function readDuration(iso: string): string | undefined {
  const match = DURATION.exec(iso);
  if (!match) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = match
    .slice(2)
    .map((part) => Number(part ?? 0));
  return formatDuration(
    (match[1] ? -1000 : 1000) * (((days * 24 + hours) * 60 + minutes) * 60 + seconds),
  );
}
