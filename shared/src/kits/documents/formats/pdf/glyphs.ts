import { type Box, rotate } from "./geometry.ts";
import type { PdfDocument } from "./pdfium.ts";

/** PDFium reports a hyphen at the end of a line as this code. */
const LINE_END_HYPHEN = 2;
const SOFT_HYPHEN = 0xad;
const MAX_CODE_POINT = 0x10ffff;
/** Text that leans less than this many degrees, as on a crooked scan, counts as level. */
const LEVEL_DEGREES = 6;

/** Accents that TeX draws as glyphs of their own, and the combining mark for each. */
const ACCENTS = "`´ˆ˜¯˘˙¨˚˝ˇ¸";
const COMBINING_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327";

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

interface Font extends Pick<Glyph, "size" | "angle"> {
  cos: number;
  sin: number;
}

/** Reads the characters of a page in the order in which they are drawn. */
export function readGlyphs(pdf: PdfDocument, page: number): Glyph[] {
  const { api, scratch } = pdf;
  // The loop runs millions of times for a book, so it looks up and allocates as little as it can.
  const {
    FPDFText_GetUnicode,
    FPDFText_HasUnicodeMapError,
    FPDFText_GetTextObject,
    FPDFText_GetCharOrigin,
    FPDFText_GetLooseCharBox,
  } = api;
  const textPage = api.FPDFText_LoadPage(page);
  const count = api.FPDFText_CountChars(textPage);
  const glyphs: Glyph[] = [];
  let followsSpace = false;
  let textObject = 0;
  let font: Font = { size: 1, angle: 0, cos: 1, sin: 0 };

  for (let index = 0; index < count; index++) {
    const code = FPDFText_GetUnicode(textPage, index);
    const isUnmapped = FPDFText_HasUnicodeMapError(textPage, index) === 1;
    if (code === 0x20 || code === 0xa0 || (code >= 9 && code <= 13 && !isUnmapped)) {
      // PDFium adds a line break before some superscripts, so only positions tell where lines end.
      followsSpace ||= code !== 10 && code !== 13;
      continue;
    }
    const object = FPDFText_GetTextObject(textPage, index);
    if (object !== textObject) font = readFont(pdf, textPage, index);
    textObject = object;
    const { size, angle, cos, sin } = font;
    FPDFText_GetCharOrigin(textPage, index, scratch + 16, scratch + 24);
    FPDFText_GetLooseCharBox(textPage, index, scratch);
    const { HEAPF32: floats, HEAPF64: doubles } = api.pdfium;
    const x = doubles[scratch / 8 + 2] ?? 0;
    const y = doubles[scratch / 8 + 3] ?? 0;
    addGlyph(glyphs, {
      text: toCharacter(code, isUnmapped),
      left: x * cos + y * sin,
      right: angle === 0 ? (floats[scratch / 4 + 2] ?? 0) : rotate(readRectangle(pdf), angle).right,
      baseline: y * cos - x * sin,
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

/** Adds a glyph, and joins it with the one before if one is an accent that stands on the other. */
function addGlyph(glyphs: Glyph[], glyph: Glyph): void {
  const last = glyphs.at(-1);
  if (
    !last ||
    !overprints(last, glyph) ||
    !(ACCENTS.includes(last.text) || ACCENTS.includes(glyph.text))
  ) {
    glyphs.push(glyph);
    return;
  }
  const accent = ACCENTS.includes(last.text) ? last : glyph;
  const letter = accent === last ? glyph : last;
  const text = letter.text.replace("ı", "i") + COMBINING_MARKS.charAt(ACCENTS.indexOf(accent.text));
  glyphs[glyphs.length - 1] = {
    ...letter,
    text: text.normalize(),
    followsSpace: last.followsSpace,
  };
}

function overprints(a: Glyph, b: Glyph): boolean {
  const distance = Math.abs(a.left + a.right - b.left - b.right) / 2;
  return distance < a.size / 5 && Math.abs(a.baseline - b.baseline) < a.size / 2;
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

function readFont(pdf: PdfDocument, textPage: number, index: number): Font {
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
  const radians = (angle * Math.PI) / 180;
  return {
    size: size || 1,
    angle: (angle + 360) % 360,
    cos: Math.cos(radians),
    sin: Math.sin(radians),
  };
}

function toCharacter(code: number, isUnmapped: boolean): string {
  if ((code === LINE_END_HYPHEN && !isUnmapped) || code === SOFT_HYPHEN) return "-";
  const isControl = code < 0x20 || (code >= 0x7f && code < 0xa0);
  return isControl || code > MAX_CODE_POINT ? "\ufffd" : String.fromCodePoint(code);
}
