import { orToolError, ToolError } from "@org/mcp-shared";
import type { Requester } from "@org/mcp-shared/http";
import { LRUCache } from "lru-cache";
import type { PageWorkers } from "../workers/pool.ts";
import { pageOf, type View, type WebPage } from "./page.ts";
import type { Robots } from "./robots.ts";
import { checkStatus } from "./status.ts";
import { parsePageUrl } from "./url.ts";

const ACCEPT_HTML = "text/html, application/xhtml+xml, */*;q=0.8";
const ACCEPT_MARKDOWN = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8";
/** What a heading costs in the cache, in characters. */
const HEADING_SIZE = 100;

interface PageRequest {
  view: View;
  /** The caller has read a part and needs the same text again, however often the page changes. */
  continues?: boolean;
  /** A person chose this address, so robots.txt, which addresses programs, does not apply. */
  byUser?: boolean;
}

/** From an address to its text: robots.txt, download, conversion and a cache of the outcome. */
export class PageReader {
  readonly #web: Requester;
  readonly #workers: PageWorkers;
  readonly #robots: Robots | undefined;
  readonly #cache = new LRUCache<string, WebPage>({
    max: 200,
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ content, headings, image }, key): number =>
      key.length + content.length + headings.length * HEADING_SIZE + (image?.base64.length ?? 0),
    ttl: 300_000,
  });

  constructor(web: Requester, workers: PageWorkers, robots: Robots | undefined) {
    this.#web = web;
    this.#workers = workers;
    this.#robots = robots;
  }

  async read(address: string, request: PageRequest, signal: AbortSignal): Promise<WebPage> {
    const { view, continues = false, byUser = false } = request;
    const url = parsePageUrl(address);
    const key = JSON.stringify([url, view, byUser]);
    const cached = this.#cache.get(key, { updateAgeOnGet: continues });
    if (cached && (continues || !cached.isVolatile)) return cached;

    const first = await this.#load(url, request, signal);
    const { refreshUrl = first.url } = first;
    const found =
      refreshUrl === first.url ? first : await this.#load(new URL(refreshUrl), request, signal);
    const page = (await this.#ownMarkdown(found, request, signal)) ?? found;
    this.#cache.set(key, page);
    return page;
  }

  /** The addresses of the pages in the cache, the latest first. */
  recentUrls(): string[] {
    return [...new Set([...this.#cache.values()].map(({ url }) => url))];
  }

  async #load(url: URL, { view, byUser }: PageRequest, signal: AbortSignal): Promise<WebPage> {
    const robots = byUser ? undefined : this.#robots;
    await robots?.assertAllowed(url, signal);
    const options = {
      headers: { accept: view === "markdown" ? ACCEPT_MARKDOWN : ACCEPT_HTML },
      beforeRedirect: robots?.assertAllowed.bind(robots),
      signal,
    };
    const reply = await this.#web.request(url.href, options, (reply) => reply);
    checkStatus(reply);
    return pageOf(reply, view, this.#workers, signal);
  }

  /** The Markdown that a page links to as its other form, if that is on its site and can be read. */
  async #ownMarkdown(
    page: WebPage,
    request: PageRequest,
    signal: AbortSignal,
  ): Promise<WebPage | undefined> {
    const target = URL.parse(page.markdownUrl ?? "");
    if (request.view !== "markdown" || target?.origin !== new URL(page.url).origin) {
      return undefined;
    }
    const other = await orToolError(this.#load(target, request, signal), signal);
    const isUsable = !(other instanceof ToolError) && other.kind === "markdown" && other.length > 0;
    return isUsable ? { ...other, url: page.url, title: page.title || other.title } : undefined;
  }
}
