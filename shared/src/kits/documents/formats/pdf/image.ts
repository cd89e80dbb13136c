import { UnsupportedInputError } from "../../../workers/jobs.ts";
import { damaged } from "../../content/errors.ts";
import { PdfDocument } from "./pdfium.ts";

const WHITE = 0xffffffff;
/** These flags draw the annotations too, and put the bytes of a pixel in the order RGBA. */
const RENDER_FLAGS = 0x01 | 0x10;

export interface PageImage {
  width: number;
  height: number;
  /** Four bytes for each pixel: red, green, blue and alpha. */
  pixels: Uint8Array;
  pageCount: number;
}

/**
 * Draws a page of a PDF, counted from 1, so that its longer side has `maxSide` pixels. Like
 * `readDocument`, the function belongs in a worker.
 *
 * @example
 * const { width, height, pixels } = await renderPdfPage(await readFile("scan.pdf"), 1, 2000);
 */
export function renderPdfPage(
  bytes: Uint8Array,
  number: number,
  maxSide: number,
): Promise<PageImage> {
  return PdfDocument.with(bytes, (pdf) => {
    const { api, pageCount } = pdf;
    if (number > pageCount) {
      throw new UnsupportedInputError(
        `has no page ${number}`,
        `Give a page from 1 to ${pageCount}.`,
      );
    }
    const image = pdf.withPage(number, (page) => {
      const points = { width: api.FPDF_GetPageWidthF(page), height: api.FPDF_GetPageHeightF(page) };
      const scale = maxSide / Math.max(points.width, points.height);
      const width = Math.max(Math.round(points.width * scale), 1);
      const height = Math.max(Math.round(points.height * scale), 1);
      const bitmap = api.FPDFBitmap_Create(width, height, 1);
      api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, RENDER_FLAGS);
      api.FPDF_FFLDraw(pdf.form, bitmap, page, 0, 0, width, height, 0, RENDER_FLAGS);
      const start = api.FPDFBitmap_GetBuffer(bitmap);
      const pixels = api.pdfium.HEAPU8.slice(start, start + width * height * 4);
      api.FPDFBitmap_Destroy(bitmap);
      return { width, height, pixels, pageCount };
    });
    if (!image) throw damaged(`its page ${number} cannot be read`);
    return image;
  });
}
