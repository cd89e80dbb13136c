// Finds the pictures of a page, and the straight lines that divide cells or strike out text.
import { type Box, boxAround } from "./geometry.ts";
import type { PdfDocument } from "./pdfium.ts";

const OBJECT_PATH = 2;
const OBJECT_IMAGE = 3;
const OBJECT_FORM = 5;
const SEGMENT_LINE = 0;
const SEGMENT_MOVE = 2;
/** A line that is thicker than this many points, or leans by more, is a shape and not a rule. */
const MAX_RULE_WIDTH = 2.5;
/** A page with more lines than this is a map or a plot, and its further lines are not looked at. */
const MAX_RULES = 8000;
/** A page with at least this many curves and slanted lines has a drawing. */
const MIN_DRAWING_STROKES = 40;
const MIN_PICTURE_POINTS = 6;

export interface Graphics {
  pictures: Box[];
  rules: Box[];
  hasDrawing: boolean;
}

/** Maps a rectangle from the coordinates of an object to those of the page. */
type Transform = (box: Box) => Box;

export function readGraphics(pdf: PdfDocument, page: number): Graphics {
  const { api, scratch } = pdf;
  const pictures: Box[] = [];
  const rules: Box[] = [];
  let otherStrokes = 0;

  const readBounds = (object: number): Box => {
    api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    return { left: pdf.float(0), bottom: pdf.float(1), right: pdf.float(2), top: pdf.float(3) };
  };
  const addPath = (path: number, toPage: Transform): void => {
    const count = api.FPDFPath_CountSegments(path);
    let x = 0;
    let y = 0;
    for (let index = 0; index < count && rules.length < MAX_RULES; index++) {
      const segment = api.FPDFPath_GetPathSegment(path, index);
      api.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
      const box = toPage(boxAround([x, pdf.float(0)], [y, pdf.float(1)]));
      x = pdf.float(0);
      y = pdf.float(1);
      const type = api.FPDFPathSegment_GetType(segment);
      const isStraight = type === SEGMENT_LINE && shortSide(box) < MAX_RULE_WIDTH / 5;
      if (isStraight && longSide(box) > MAX_RULE_WIDTH) rules.push(box);
      else if (!isStraight && type !== SEGMENT_MOVE) otherStrokes += 1;
    }
  };
  const visit = (object: number, toPage: Transform): void => {
    const type = api.FPDFPageObj_GetType(object);
    if (type === OBJECT_IMAGE) {
      const box = toPage(readBounds(object));
      if (shortSide(box) >= MIN_PICTURE_POINTS) pictures.push(box);
    } else if (type === OBJECT_PATH) {
      addPath(object, readTransform(pdf, object, toPage));
    } else if (type === OBJECT_FORM) {
      const inner = readTransform(pdf, object, toPage);
      const count = api.FPDFFormObj_CountObjects(object);
      for (let index = 0; index < count; index++) {
        visit(api.FPDFFormObj_GetObject(object, index), inner);
      }
    }
  };

  const count = api.FPDFPage_CountObjects(page);
  for (let index = 0; index < count; index++) {
    visit(api.FPDFPage_GetObject(page, index), (box) => box);
  }
  return { pictures, rules, hasDrawing: otherStrokes >= MIN_DRAWING_STROKES };
}

function readTransform(pdf: PdfDocument, object: number, outer: Transform): Transform {
  pdf.api.FPDFPageObj_GetMatrix(object, pdf.scratch);
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = Array.from({ length: 6 }, (_, index) =>
    pdf.float(index),
  );
  return ({ left, right, bottom, top }) =>
    outer(
      boxAround(
        [a * left + c * bottom + e, a * right + c * top + e],
        [b * left + d * bottom + f, b * right + d * top + f],
      ),
    );
}

function shortSide({ left, right, bottom, top }: Box): number {
  return Math.min(right - left, top - bottom);
}

function longSide({ left, right, bottom, top }: Box): number {
  return Math.max(right - left, top - bottom);
}
