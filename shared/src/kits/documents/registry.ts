// The document formats. A new format is a file in `formats/` that exports `readLines`, and an entry
// in this list.
import type { Container } from "./container.ts";
import type { UnnumberedLine } from "./content/line.ts";

export interface DocumentFormat {
  /** The format's name in messages. */
  name: string;
  container: Container;
  /** A file in the right container is a document if its name matches this pattern. */
  extension: RegExp;
  /** A file with another name is a document if its first bytes, read as Latin-1, match this. */
  signature?: RegExp;
  /** For a ZIP container, matches the name of an XML part that only this format has. */
  part?: RegExp;
  /** Loads the parser, which is too large to load before the first document of this format. */
  load(): Promise<{
    readLines(bytes: Buffer): AsyncIterable<UnnumberedLine> | Iterable<UnnumberedLine>;
  }>;
}

export const FORMATS: DocumentFormat[] = [
  {
    name: "PDF",
    container: "pdf",
    extension: /\.pdf$/i,
    signature: /^%PDF-/,
    load: () => import("./formats/pdf.ts"),
  },
  {
    name: "DOCX",
    container: "zip",
    extension: /\.(docx|docm|dotx|doc)$/i,
    signature: /word\/(document|_rels\/)/,
    part: /^word\//,
    load: () => import("./formats/docx.ts"),
  },
  {
    name: "XLSX",
    container: "zip",
    extension: /\.(xlsx|xlsm|xltx|xls)$/i,
    signature: /xl\/(workbook|worksheets\/|_rels\/)/,
    part: /^xl\/workbook\.xml$/,
    load: () => import("./formats/xlsx.ts"),
  },
  {
    name: "Encrypted or old Office",
    container: "compound",
    extension: /\.(docx|docm|dotx|doc|xlsx|xlsm|xltx|xls)$/i,
    load: () => import("./formats/compound.ts"),
  },
];
