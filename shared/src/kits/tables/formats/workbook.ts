import { messageOf, ToolError } from "../../../util/errors.ts";
import { sliceText } from "../../../util/text/format.ts";
import { detectContainer } from "../../documents/container.ts";
import { readWorksheets } from "../../documents/formats/xlsx.ts";
import { LimitError } from "../../workers/jobs.ts";
import { unreadableFileError } from "../cells/column.ts";
import type { Sheet } from "../cells/sheet.ts";

const HINT = "Ask the user to save it as XLSX without a password, or as CSV.";

/** Reads the worksheets of an XLSX file, and leaves out the empty ones. */
export async function workbookSheets(file: string, bytes: Buffer): Promise<Sheet[]> {
  if (detectContainer(bytes) === "compound") {
    throw unreadableFileError(
      file,
      "the workbook is encrypted, or in the format from before 2007",
      HINT,
    );
  }
  try {
    const filled = (await readWorksheets(bytes))
      .map(({ name, rows }) => ({
        name,
        rows: rows
          .map((cells, index) => ({ line: index + 1, cells }))
          .filter(({ cells }) => cells.some((cell) => String(cell).trim() !== "")),
      }))
      .filter(({ rows }) => rows.length > 0);
    return filled.map(({ name, rows }) => ({
      part: filled.length > 1 ? name : undefined,
      location: `${file}, sheet "${name}"`,
      notes: [],
      rows: () => rows,
    }));
  } catch (error) {
    if (error instanceof LimitError) {
      throw new ToolError("too_large", `${file} ${error.message}.`, {
        hint: "Ask the user to save it as CSV.",
      });
    }
    throw unreadableFileError(
      file,
      `this is no sound workbook (${sliceText(messageOf(error), 160)})`,
      HINT,
    );
  }
}
