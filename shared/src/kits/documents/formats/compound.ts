import { UnsupportedInputError } from "../../workers/jobs.ts";
import { damaged, encrypted } from "../content/errors.ts";

const OLD_FORMAT_STREAMS = ["WordDocument", "PowerPoint Document", "Workbook"];

/** Says why a compound file that fits no other format cannot be read. */
export function readLines(bytes: Buffer): never {
  const hasStream = (name: string): boolean => bytes.includes(name, 0, "utf16le");
  if (hasStream("EncryptedPackage")) throw encrypted();
  if (!OLD_FORMAT_STREAMS.some(hasStream)) {
    throw damaged("it holds no document or message, as when a download is cut short");
  }
  throw new UnsupportedInputError(
    "is in the Office format from before 2007",
    "Ask the user for a copy saved as DOCX, PPTX or XLSX.",
  );
}
