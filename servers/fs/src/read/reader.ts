import { pathToFileURL } from "node:url";
import { MAX_MEDIA_BYTES, Media } from "@org/mcp-shared";
import { isDocument, isTextDocument } from "@org/mcp-shared/documents/sniff";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Extractor } from "./documents/extractor.ts";
import { MAX_DOCUMENT_BYTES, readWholeFile } from "./documents/limits.ts";
import { readMediaSource } from "./media.ts";
import { UTF8 } from "./text/codec.ts";
import { type Excerpt, readExcerpt, type Selection } from "./text/excerpt.ts";
import { type Format, requireText } from "./text/format.ts";
import { fileSource, memorySource } from "./text/source.ts";

const EXTRACTED: Format = { codec: UTF8, start: 0, lineEnd: "\n" };

/** Reads part of a text file, or part of the text of a document, or a file as media. */
export class Reader {
  readonly #sandbox: Sandbox;
  readonly #loadExtractor: () => Promise<Extractor>;
  #extractor: Promise<Extractor> | undefined;

  /** `loadExtractor` is called at the first document, so that its code does not slow the start. */
  constructor(sandbox: Sandbox, loadExtractor: () => Promise<Extractor>) {
    this.#sandbox = sandbox;
    this.#loadExtractor = loadExtractor;
  }

  async excerpt(requested: string, selection: Selection, signal: AbortSignal): Promise<Excerpt> {
    const wantsSource = selection.raw || selection.encoding;
    const found = await this.#sandbox.readingFile(
      requested,
      async (file) =>
        isDocument(file.head, file.path) || (!wantsSource && isTextDocument(file.head, file.path))
          ? { path: file.path, document: await readWholeFile(file, MAX_DOCUMENT_BYTES) }
          : readExcerpt(
              fileSource(file),
              await requireText(file, selection.encoding),
              selection,
              signal,
            ),
      { decompress: true },
    );
    if (!("document" in found)) return found;
    // The document is parsed outside the read lock, so that changes need not wait for the parser.
    this.#extractor ??= this.#loadExtractor();
    const text = await (await this.#extractor).extract(found.path, found.document, signal);
    return readExcerpt(memorySource(found.path, text), EXTRACTED, selection, signal);
  }

  /** Returns a file as it is, or as an image if it is a photo over the limit or `page` is given. */
  async media(requested: string, page: number | undefined, signal: AbortSignal): Promise<Media> {
    const { path, bytes, mimeType } = await this.#sandbox.readingFile(requested, (file) =>
      readMediaSource(file, page),
    );
    const uri = pathToFileURL(path).href;
    if (mimeType) return new Media({ uri, mimeType, bytes });
    this.#extractor ??= this.#loadExtractor();
    const job = { bytes, page, maxBytes: MAX_MEDIA_BYTES };
    const { jpeg, note } = await (await this.#extractor).toImage(path, job, signal);
    return new Media({ uri, mimeType: "image/jpeg", bytes: Buffer.from(jpeg), note });
  }
}
