const OFFICE_NAME = /\.(docx|docm|dotx|xlsx|xlsm|xltx|doc|xls)$/i;
const OFFICE_PART = /word\/(document|_rels\/)|xl\/(workbook|worksheets\/|_rels\/)/;
/** PDF readers accept this much of something else before the header. */
const PDF_HEADER_REACH = 1024;

/** What holds a document. Encrypted Office files and those from before 2007 are `compound`. */
export function containerOf(head: Buffer): "pdf" | "zip" | "compound" | undefined {
  const magic = head.toString("hex", 0, 4);
  if (magic === "504b0304") return "zip";
  if (magic === "d0cf11e0") return "compound";
  return head.subarray(0, PDF_HEADER_REACH).includes("%PDF-") ? "pdf" : undefined;
}

/** Whether a file that begins with `head` is one for `readDocument` to read, or to refuse. */
export function isDocument(head: Buffer, name: string): boolean {
  switch (containerOf(head)) {
    case "pdf":
      // Text may well mention the header.
      return head.toString("latin1", 0, 5) === "%PDF-" || /\.pdf$/i.test(name);
    case "zip":
      return OFFICE_NAME.test(name) || OFFICE_PART.test(head.toString("latin1"));
    case "compound":
      return OFFICE_NAME.test(name);
    case undefined:
      return false;
  }
}
