/** PDF readers accept this many other bytes before the header. */
const MAX_PDF_HEADER_OFFSET = 1024;

/** `compound` is Microsoft's Compound File format: encrypted Office files, and those before 2007. */
export type Container = "pdf" | "zip" | "compound";

/**
 * Tells from a file's first bytes which container format it has, if any.
 *
 * @example
 * detectContainer(Buffer.from("%PDF-1.7")); // "pdf"
 */
export function detectContainer(head: Buffer): Container | undefined {
  const magic = head.toString("hex", 0, 4);
  if (magic === "504b0304") return "zip";
  if (magic === "d0cf11e0") return "compound";
  return head.subarray(0, MAX_PDF_HEADER_OFFSET).includes("%PDF-") ? "pdf" : undefined;
}
