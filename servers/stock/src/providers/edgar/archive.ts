// Finds filers and their filings, and downloads the documents of a filing.
import { ToolError } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import * as z from "zod";
import { parseSymbol } from "../../market/symbols.ts";
import { DocumentType, type EdgarApi } from "./api.ts";
import { type Company, type Filer, filingUrl, findCompany } from "./companies.ts";
import type { FilingQuery, FoundFilings } from "./submissions.ts";

/** A filed document never changes. */
const CACHE_SECONDS = 86_400;
const ENTITY_SEARCH_URL = "https://efts.sec.gov/LATEST/search-index?keysTyped=";

export interface Exhibit {
  /** The exhibit's number, such as `EX-99.1`. */
  type: string;
  description: string;
  url: string;
}

const entities = new DocumentType(
  z.lazy(() =>
    z.object({
      hits: z.object({
        hits: z.array(
          z.object({ _id: z.coerce.number(), _source: z.object({ entity: z.string() }) }),
        ),
      }),
    }),
  ),
  CACHE_SECONDS,
);
const folderIndex = new DocumentType(
  z.lazy(() =>
    z.object({ directory: z.object({ item: z.array(z.object({ name: z.string() })) }) }),
  ),
  CACHE_SECONDS,
);

export class EdgarArchive {
  readonly #api: EdgarApi;

  constructor(api: EdgarApi) {
    this.#api = api;
  }

  findCompany(symbol: string, signal: AbortSignal): Promise<Company> {
    return findCompany(this.#api, parseSymbol(symbol), signal);
  }

  /** Finds up to ten filers by name, with or without a ticker, as the SEC's own search box does. */
  async searchFilers(name: string, signal: AbortSignal): Promise<Filer[]> {
    const url = ENTITY_SEARCH_URL + encodeURIComponent(name.toWellFormed());
    const hits = (await this.#api.get(url, entities, signal))?.hits.hits ?? [];
    // A name ends with its tickers, if it has any.
    return hits.map(({ _id, _source }) => ({
      cik: _id,
      name: _source.entity.replace(/ \([A-Z, -]+\)$/, ""),
    }));
  }

  async searchFilings(
    filer: Filer,
    query: FilingQuery,
    signal: AbortSignal,
  ): Promise<FoundFilings> {
    const { searchFilings } = await import("./submissions.ts");
    return searchFilings(this.#api, filer, query, signal);
  }

  /** `isCached` is for a small document whose parsed form the caller does not keep. */
  async download(url: string, signal: AbortSignal, { isCached = false } = {}): Promise<Buffer> {
    const read = (reply: Reply): Buffer => {
      reply.assertOk();
      return reply.bytes;
    };
    const bytes = await this.#api.get(
      url,
      { cacheSeconds: isCached ? CACHE_SECONDS : 0, read },
      signal,
    );
    if (bytes) return bytes;
    throw new ToolError("not_found", `The SEC has no document at ${url}.`, {
      hint: "Choose another filing from get_filings.",
    });
  }

  /** Returns the addresses of a filing's files. */
  async listFiles(filer: Filer, accession: string, signal: AbortSignal): Promise<string[]> {
    const index = await this.#api.get(
      filingUrl(filer, accession, "index.json"),
      folderIndex,
      signal,
    );
    return index?.directory.item.map(({ name }) => filingUrl(filer, accession, name)) ?? [];
  }

  /** Returns the exhibits that are text. Only the filing's index page tells their numbers. */
  async listExhibits(filer: Filer, accession: string, signal: AbortSignal): Promise<Exhibit[]> {
    const url = filingUrl(filer, accession, `${accession}-index.html`);
    const page = await this.download(url, signal, { isCached: true });
    const { children, descendants, parseHtml, textOf } = await import("@org/mcp-shared/markup");
    return descendants(parseHtml(page.toString()), "tr").flatMap((row) => {
      const [, description = "", , type = ""] = children(row, "td").map((cell) =>
        textOf(cell).trim(),
      );
      const name = descendants(row, "a")[0]?.attributes.href?.split("/").at(-1) ?? "";
      const isText = /^EX-\d{1,2}(?!\d)/i.test(type) && /\.(html?|txt)$/i.test(name);
      return isText
        ? { type: type.toUpperCase(), description, url: filingUrl(filer, accession, name) }
        : [];
    });
  }
}
