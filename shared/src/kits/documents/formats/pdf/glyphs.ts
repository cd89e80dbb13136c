import { type Box, rotate } from "./geometry.ts";
import type { PdfDocument } from "./pdfium.ts";

/** PDFium reports a hyphen at the end of a line as this code. */
const LINE_END_HYPHEN = 2;
const SOFT_HYPHEN = 0xad;
const MAX_CODE_POINT = 0x10ffff;
/** Text that leans less than this many degrees, as on a crooked scan, counts as level. */
const LEVEL_DEGREES = 6;

/** A character. Its position is measured along the direction in which its text runs. */
export interface Glyph {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  /** The direction of the text, in degrees against the clock. */
  angle: number;
  followsSpace: boolean;
  /** The font does not say which character this is, so `text` is a guess. */
  isUnmapped: boolean;
}

/** Reads the characters of a page in the order in which they are drawn. */
export function readGlyphs(pdf: PdfDocument, page: number): Glyph[] {
  const { api, scratch } = pdf;
  const textPage = api.FPDFText_LoadPage(page);
  const count = api.FPDFText_CountChars(textPage);
  const glyphs: Glyph[] = [];
  let followsSpace = false;
  let textObject = 0;
  let font = { size: 1, angle: 0 };

  for (let index = 0; index < count; index++) {
    const code = api.FPDFText_GetUnicode(textPage, index);
    const isUnmapped = api.FPDFText_HasUnicodeMapError(textPage, index) === 1;
    if (code === 0x20 || code === 0xa0 || (code >= 9 && code <= 13 && !isUnmapped)) {
      // PDFium adds a line break before some superscripts, so only positions tell where lines end.
      followsSpace ||= code !== 10 && code !== 13;
      continue;
    }
    const object = api.FPDFText_GetTextObject(textPage, index);
    if (object !== textObject) font = readFont(pdf, textPage, index);
    textObject = object;
    const { size, angle } = font;
    api.FPDFText_GetCharOrigin(textPage, index, scratch, scratch + 8);
    const x = pdf.double(0);
    const y = pdf.double(1);
    const origin = rotate({ left: x, right: x, bottom: y, top: y }, angle);
    api.FPDFText_GetLooseCharBox(textPage, index, scratch);
    const { right } = rotate(readRectangle(pdf), angle);
    const text = toCharacter(code, isUnmapped);
    glyphs.push({
      text,
      left: origin.left,
      right,
      baseline: origin.top,
      size,
      angle,
      followsSpace,
      isUnmapped,
    });
    followsSpace = false;
  }
  api.FPDFText_ClosePage(textPage);
  return glyphs;
}

/** Reads the rectangle that PDFium has just written to the scratch memory. */
export function readRectangle(pdf: PdfDocument): Box {
  return {
    left: Math.min(pdf.float(0), pdf.float(2)),
    right: Math.max(pdf.float(0), pdf.float(2)),
    bottom: Math.min(pdf.float(1), pdf.float(3)),
    top: Math.max(pdf.float(1), pdf.float(3)),
  };
}

function readFont(
  pdf: PdfDocument,
  textPage: number,
  index: number,
): Pick<Glyph, "size" | "angle"> {
  const stated = pdf.api.FPDFText_GetFontSize(textPage, index);
  pdf.api.FPDFText_GetMatrix(textPage, index, pdf.scratch);
  const sign = stated < 0 ? -1 : 1;
  const degrees = (Math.atan2(sign * pdf.float(1), sign * pdf.float(0)) * 180) / Math.PI;
  const rightAngle = Math.round(degrees / 90) * 90;
  const angle = Math.abs(degrees - rightAngle) < LEVEL_DEGREES ? rightAngle : Math.round(degrees);
  let size = Math.abs(stated) * Math.hypot(pdf.float(2), pdf.float(3));
  // A Type 3 font has a scale of its own, so its stated size may be far from what the page shows.
  pdf.api.FPDFText_GetLooseCharBox(textPage, index, pdf.scratch);
  const { top, bottom } = rotate(readRectangle(pdf), angle);
  if (size < (top - bottom) / 5) size = 1.5 * (top - bottom);
  return { size: size || 1, angle: (angle + 360) % 360 };
}

function toCharacter(code: number, isUnmapped: boolean): string {
  if ((code === LINE_END_HYPHEN && !isUnmapped) || code === SOFT_HYPHEN) return "-";
  const isControl = code < 0x20 || (code >= 0x7f && code < 0xa0);
  return isControl || code > MAX_CODE_POINT ? "\ufffd" : String.fromCodePoint(code);
}
