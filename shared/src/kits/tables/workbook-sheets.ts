import { messageOf, ToolError } from "../../util/errors.ts";
import { sliceText } from "../../util/text/format.ts";
import { xmlPartsOf } from "../documents/archive.ts";
import { containerOf } from "../documents/sniff.ts";
import { readWorksheets } from "../documents/xlsx.ts";
import { LimitError } from "../workers/jobs.ts";
import { unreadable } from "./column.ts";
import type { Sheet } from "./sheet.ts";

const HINT = "Ask the user to save it as XLSX without a password, or as CSV.";

/** The worksheets that have any cells. */
export async function workbookSheets(file: string, bytes: Buffer): Promise<Sheet[]> {
  if (containerOf(bytes) === "compound") {
    throw unreadable(file, "the workbook is encrypted, or in the format from before 2007", HINT);
  }
  try {
    const filled = (await readWorksheets(xmlPartsOf(bytes)))
      .map(({ name, rows }) => ({
        name,
        rows: rows
          .map((cells, index) => ({ line: index + 1, cells }))
          .filter(({ cells }) => cells.some((cell) => String(cell).trim() !== "")),
      }))
      .filter(({ rows }) => rows.length > 0);
    return filled.map(({ name, rows }) => ({
      part: filled.length > 1 ? name : undefined,
      place: `${file}, sheet "${name}"`,
      notes: [],
      rows: () => rows,
    }));
  } catch (error) {
    if (error instanceof LimitError) {
      throw new ToolError("too_large", `${file} ${error.message}.`, {
        hint: "Ask the user to save it as CSV.",
      });
    }
    throw unreadable(file, `this is no sound workbook (${sliceText(messageOf(error), 160)})`, HINT);
  }
}
