// Reads what people add to a finished PDF: the values of form fields, comments and strike-outs.
import { checkbox, labelled, placeholder } from "../../content/content.ts";
import { type Box, boxAround, contains } from "./geometry.ts";
import { type Glyph, readRectangle } from "./glyphs.ts";
import type { PdfDocument } from "./pdfium.ts";

const SUBTYPE = {
  link: 2,
  strikeOut: 12,
  stamp: 13,
  ink: 15,
  popup: 16,
  attachment: 17,
  widget: 20,
};
const FIELD = { button: 1, checkbox: 2, radio: 3, signature: 7 };
const FLAG_HIDDEN = 2;
/** These annotations have a marker even if they have no text. */
const MARKERS = new Map([
  [SUBTYPE.stamp, "Stamp"],
  [SUBTYPE.ink, "Handwriting"],
  [SUBTYPE.attachment, "Attached file"],
]);

export interface Annotations {
  fields: Array<{ box: Box; text: string }>;
  /** A line through the middle of each piece of text that is struck out. */
  strikes: Box[];
  comments: string[];
}

export function readAnnotations(pdf: PdfDocument, page: number, glyphs: Glyph[]): Annotations {
  const { api } = pdf;
  const found: Annotations = { fields: [], strikes: [], comments: [] };
  const count = api.FPDFPage_GetAnnotCount(page);
  for (let index = 0; index < count; index++) {
    const annotation = api.FPDFPage_GetAnnot(page, index);
    const subtype = api.FPDFAnnot_GetSubtype(annotation);
    if (subtype === SUBTYPE.widget) {
      const text = describeField(pdf, annotation);
      api.FPDFAnnot_GetRect(annotation, pdf.scratch);
      if (text) found.fields.push({ box: readRectangle(pdf), text });
    } else if (subtype !== SUBTYPE.link && subtype !== SUBTYPE.popup) {
      const areas = readMarkedAreas(pdf, annotation);
      if (subtype === SUBTYPE.strikeOut) found.strikes.push(...areas.map(middleLine));
      const comment = describeComment(pdf, annotation, quote(glyphs, areas));
      const marker = MARKERS.get(subtype);
      if (marker) found.comments.push(placeholder(marker));
      if (comment) found.comments.push(comment);
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}

function describeField(pdf: PdfDocument, widget: number): string | undefined {
  const { api, form } = pdf;
  const type = api.FPDFAnnot_GetFormFieldType(form, widget);
  if (type === FIELD.button) return undefined;
  if (type === FIELD.signature) return placeholder("Signature field");
  if (type === FIELD.checkbox || type === FIELD.radio) {
    return checkbox(api.FPDFAnnot_IsChecked(form, widget));
  }
  // A list stores a code for the chosen option, and shows the option's label.
  const labels = Array.from(
    { length: api.FPDFAnnot_GetOptionCount(form, widget) },
    (_, index) => index,
  )
    .filter((index) => api.FPDFAnnot_IsOptionSelected(form, widget, index))
    .map((index) =>
      pdf.readString((...out) => api.FPDFAnnot_GetOptionLabel(form, widget, index, ...out)),
    );
  const value =
    labels.join(", ") ||
    pdf.readString((...out) => api.FPDFAnnot_GetFormFieldValue(form, widget, ...out)) ||
    readEntry(pdf, widget, "V");
  const text = value.replace(/\s+/g, " ").trim();
  if (api.FPDFAnnot_GetFlags(widget) & FLAG_HIDDEN) return text && placeholder("Hidden", text);
  return `[${text || "blank"}]`;
}

function describeComment(pdf: PdfDocument, annotation: number, quoted: string): string | undefined {
  const text = readEntry(pdf, annotation, "Contents").replace(/\s+/g, " ").trim();
  if (!text) return undefined;
  const label = quoted ? `Comment on "${quoted}"` : "Comment";
  const { open, close } = labelled(label, readEntry(pdf, annotation, "T"));
  return open + text + close;
}

function readEntry(pdf: PdfDocument, annotation: number, key: string): string {
  return pdf.readString((...out) => pdf.api.FPDFAnnot_GetStringValue(annotation, key, ...out));
}

/** A highlight or a strike-out has one area for each line of text that it marks. */
function readMarkedAreas(pdf: PdfDocument, annotation: number): Box[] {
  return Array.from({ length: pdf.api.FPDFAnnot_CountAttachmentPoints(annotation) }, (_, index) => {
    pdf.api.FPDFAnnot_GetAttachmentPoints(annotation, index, pdf.scratch);
    const read = (positions: number[]): number[] => positions.map((at) => pdf.float(at));
    return boxAround(read([0, 2, 4, 6]), read([1, 3, 5, 7]));
  });
}

function middleLine(area: Box): Box {
  const middle = (area.bottom + area.top) / 2;
  return { ...area, bottom: middle, top: middle };
}

function quote(glyphs: Glyph[], areas: Box[]): string {
  const lines = areas.map((area) =>
    glyphs
      .filter(({ left, right, baseline, size }) =>
        contains(area, (left + right) / 2, baseline + size / 3),
      )
      .map(({ text, followsSpace }) => (followsSpace ? ` ${text}` : text))
      .join("")
      .trim(),
  );
  return lines.join(" ");
}
