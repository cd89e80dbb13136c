import { UnsupportedInputError } from "../../workers/jobs.ts";

/** No Office file in a compound container can be read. The error says which kind the file is. */
export function readLines(bytes: Buffer): never {
  const isEncrypted = bytes.includes("EncryptedPackage", 0, "utf16le");
  throw new UnsupportedInputError(
    isEncrypted ? "is encrypted" : "is in the Office format from before 2007",
    "Ask the user for a copy saved as DOCX or XLSX, without a password.",
  );
}
