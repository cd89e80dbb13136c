import type { Reply, Requester } from "@org/mcp-shared/http";
import { LRUCache } from "lru-cache";
import type { PageWorkers } from "../workers/pool.ts";
import { readBody } from "./body.ts";
import { countCodePoints } from "./code-points.ts";
import type { Robots } from "./robots.ts";
import { checkStatus } from "./status.ts";
import { parsePageUrl } from "./url.ts";

const ACCEPT = "text/html, application/xhtml+xml, */*;q=0.8";
const EMPTY = "The page has no text. It may need JavaScript, which this server does not run.";

export interface WebPage {
  url: string;
  title: string;
  content: string;
  /** Of the content, in code points. */
  length: number;
  note?: string | undefined;
}

interface PageRequest {
  view: "markdown" | "text" | "raw";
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
  readonly #cache = new LRUCache<string, { page: WebPage; isVolatile: boolean }>({
    max: 200,
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ page }, key): number => page.content.length + key.length,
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
    if (cached && (continues || !cached.isVolatile)) return cached.page;

    const robots = byUser ? undefined : this.#robots;
    await robots?.assertAllowed(url, signal);
    const options = { headers: { accept: ACCEPT }, signal };
    const reply = await this.#web.request(url.href, options, (reply) => reply);
    checkStatus(reply);
    if (reply.url.href !== url.href) await robots?.assertAllowed(reply.url, signal);

    const page = await this.#convert(reply, view, signal);
    const isVolatile = /no-cache|no-store|max-age=0/i.test(String(reply.headers["cache-control"]));
    this.#cache.set(key, { page, isVolatile });
    return page;
  }

  async #convert(reply: Reply, view: PageRequest["view"], signal: AbortSignal): Promise<WebPage> {
    const url = reply.url.href;
    const { kind, text } = readBody(reply);
    const { title, content } =
      kind === "html" && view !== "raw"
        ? await this.#workers.convert({ html: text, url, format: view }, signal)
        : { title: "", content: text };
    const note = content === "" ? (text === "" ? "The reply is empty." : EMPTY) : undefined;
    return { url, title, content, length: countCodePoints(content), note };
  }
}
