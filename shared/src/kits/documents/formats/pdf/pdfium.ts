// Opens a PDF with PDFium, Chrome's PDF engine, built as WebAssembly. Its interface is that of a C
// library: objects are numeric handles, and results are written to memory that the caller provides.
/// <reference types="emscripten" />
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { damaged, encrypted } from "../../content/errors.ts";

const ERROR_PASSWORD = 4;
const ERROR_SECURITY = 5;
const SCRATCH_BYTES = 64;

/** The engine is taken from here for each document, and put back only if it did not fail. */
let idleEngine: WrappedPdfiumModule | undefined;

async function startEngine(): Promise<WrappedPdfiumModule> {
  const api = await init({});
  api.PDFiumExt_Init();
  // The package's wrappers take most of the time of a call. The functions that run for each glyph
  // or line take only numbers, so they can do without.
  const direct = Object.entries(api.pdfium.wasmExports).filter(([name]) =>
    /^FPDF(Text_|Path|PageObj_Get(Type|Matrix|Bounds)|Page_GetObject)/.test(name),
  );
  return { ...api, ...Object.fromEntries(direct) };
}

export class PdfDocument {
  readonly api: WrappedPdfiumModule;
  readonly handle: number;
  /** The handle through which form fields are read and drawn. */
  readonly form: number;
  readonly pageCount: number;
  /** Memory for one small result, which `float` reads. */
  readonly scratch: number;
  readonly #formInfo: number;

  /** Opens a PDF for as long as `use` runs. */
  static async with<Result>(bytes: Uint8Array, use: (pdf: PdfDocument) => Result): Promise<Result> {
    const reused = idleEngine;
    idleEngine = undefined;
    const api = reused ?? (await startEngine());
    const data = api.pdfium.wasmExports.malloc(SCRATCH_BYTES + bytes.length);
    api.pdfium.HEAPU8.set(bytes, data + SCRATCH_BYTES);
    const handle = api.FPDF_LoadMemDocument(data + SCRATCH_BYTES, bytes.length, "");
    if (!handle) {
      const code = api.FPDF_GetLastError();
      if (code === ERROR_PASSWORD || code === ERROR_SECURITY) throw encrypted();
      throw damaged("its list of pages is missing or broken, as when a download is cut short");
    }
    const pdf = new PdfDocument(api, handle, data);
    const result = use(pdf);
    pdf.#close();
    idleEngine = api;
    return result;
  }

  private constructor(api: WrappedPdfiumModule, handle: number, scratch: number) {
    this.api = api;
    this.handle = handle;
    this.scratch = scratch;
    this.pageCount = api.FPDF_GetPageCount(handle);
    this.#formInfo = api.PDFiumExt_OpenFormFillInfo();
    this.form = api.PDFiumExt_InitFormFillEnvironment(handle, this.#formInfo);
  }

  /** Loads a page, counted from 1, for as long as `use` runs. A broken page gives `undefined`. */
  withPage<Result>(number: number, use: (page: number) => Result): Result | undefined {
    const page = this.api.FPDF_LoadPage(this.handle, number - 1);
    if (!page) return undefined;
    this.api.FORM_OnAfterLoadPage(page, this.form);
    const result = use(page);
    this.api.FORM_OnBeforeClosePage(page, this.form);
    this.api.FPDF_ClosePage(page);
    return result;
  }

  float(index: number): number {
    return this.api.pdfium.HEAPF32[this.scratch / 4 + index] ?? 0;
  }

  /** Calls a function that writes UTF-16 text: once for the size, and once for the text. */
  readString(write: (buffer: number, size: number) => number): string {
    const { wasmExports, UTF16ToString } = this.api.pdfium;
    const size = write(0, 0);
    if (size === 0) return "";
    const buffer = wasmExports.malloc(size);
    write(buffer, size);
    const text = UTF16ToString(buffer);
    wasmExports.free(buffer);
    return text;
  }

  #close(): void {
    this.api.PDFiumExt_ExitFormFillEnvironment(this.form);
    this.api.PDFiumExt_CloseFormFillInfo(this.#formInfo);
    this.api.FPDF_CloseDocument(this.handle);
    this.api.pdfium.wasmExports.free(this.scratch);
  }
}
