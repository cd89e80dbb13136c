import { isDocument } from "@org/mcp-shared/documents/sniff";
import { withFile } from "../sandbox/open.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { UTF8 } from "./codecs.ts";
import { MAX_DOCUMENT_BYTES, wholeOf } from "./document-limits.ts";
import { type Excerpt, excerptOf, type Selection } from "./excerpt.ts";
import type { Extractor } from "./extractor.ts";
import { type Format, requireText } from "./format.ts";
import { fileSource, memorySource } from "./source.ts";

const EXTRACTED: Format = { codec: UTF8, start: 0, lineEnd: "\n" };

/** Reads text files and the text of documents alike. */
export class Reader {
  readonly #sandbox: Sandbox;
  #extractor: Promise<Extractor> | undefined;

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  async excerpt(requested: string, selection: Selection, signal: AbortSignal): Promise<Excerpt> {
    const found = await this.#sandbox.reading(requested, (path) =>
      withFile(path, async (file) =>
        isDocument(file.head, path)
          ? { path, document: await wholeOf(file, MAX_DOCUMENT_BYTES) }
          : excerptOf(
              fileSource(file),
              await requireText(file, selection.encoding),
              selection,
              signal,
            ),
      ),
    );
    if (!("document" in found)) return found;
    // Parsing comes after `reading`, so that changes need not wait for it.
    this.#extractor ??= import("../finding/on-demand.ts").then(({ Extractor }) => new Extractor());
    const text = await (await this.#extractor).textOf(found.path, found.document, signal);
    return excerptOf(memorySource(found.path, text), EXTRACTED, selection, signal);
  }
}
