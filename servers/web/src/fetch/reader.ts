import { orToolError, shrinkWhenIdle, ToolError } from "@org/mcp-shared";
import type { ReceivedCookie, Reply, Requester } from "@org/mcp-shared/http";
import { LRUCache } from "lru-cache";
import type { PageRenderer } from "../browser/renderer.ts";
import { buildPage, type View, type WebPage } from "./page.ts";
import type { RobotsChecker } from "./robots.ts";
import { parsePageUrl, routeOf } from "./url.ts";
import type { PageWorkers } from "./workers.ts";

const ACCEPT_HTML = "text/html, application/xhtml+xml, */*;q=0.8";
const ACCEPT_MARKDOWN = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8";
/** The cache counts each heading, link and anchor as this many characters. */
const ENTRY_SIZE = 100;

interface PageRequest {
  view: View;
  /**
   * The caller has read a part of the page, and needs the same version even if the page has
   * changed.
   */
  continues?: boolean;
  /** A person chose this URL. robots.txt applies only to programs, so it is not checked. */
  byUser?: boolean;
  /** The least time since the last request to the same host. */
  intervalMs?: number;
}

/** The state of one read, which may take several requests. Its cookies end with it. */
interface Visit extends PageRequest {
  cookies: readonly ReceivedCookie[];
}

/** Reads a URL as text: checks robots.txt, downloads, converts, and caches the result. */
export class PageReader {
  readonly #web: Requester;
  readonly #workers: PageWorkers;
  readonly #robots: RobotsChecker | undefined;
  readonly #renderer: PageRenderer | undefined;
  readonly #cache = new LRUCache<string, WebPage>({
    max: 200,
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ content, headings, links = [], anchors = [], image }, key): number =>
      key.length +
      content.length +
      (headings.length + links.length + anchors.length) * ENTRY_SIZE +
      (image?.base64.length ?? 0),
    ttl: 300_000,
  });

  constructor(
    web: Requester,
    workers: PageWorkers,
    robots: RobotsChecker | undefined,
    renderer: PageRenderer | undefined,
  ) {
    this.#web = web;
    this.#workers = workers;
    this.#robots = robots;
    this.#renderer = renderer;
    // A page costs no quota to fetch again, so few are kept.
    shrinkWhenIdle(this.#cache, 1 / 64);
  }

  async read(address: string, request: PageRequest, signal: AbortSignal): Promise<WebPage> {
    const { view, continues = false, byUser = false } = request;
    const url = parsePageUrl(address);
    const route = this.#renderer ? routeOf(address) : "";
    const key = JSON.stringify([url, route, view, byUser]);
    const cached = this.#cache.get(key, { updateAgeOnGet: continues });
    if (cached && (continues || !cached.isUncacheable)) return cached;

    const visit = { ...request, cookies: [] };
    const first = await this.#load(url, visit, signal);
    const { refreshUrl = first.url } = first;
    const found =
      refreshUrl === first.url ? first : await this.#load(new URL(refreshUrl), visit, signal);
    const page =
      (await this.#loadMarkdownVersion(found, visit, signal)) ??
      (await this.#renderShell(found, route, visit, signal)) ??
      found;
    this.#cache.set(key, page);
    return page;
  }

  /** Returns the URLs of the cached pages, most recently used first. */
  recentUrls(): string[] {
    return [...new Set([...this.#cache.values()].map(({ url }) => url))];
  }

  async #load(url: URL, visit: Visit, signal: AbortSignal): Promise<WebPage> {
    const { view, byUser, cookies, intervalMs = 0 } = visit;
    const robots = byUser ? undefined : this.#robots;
    await robots?.assertAllowed(url, signal);
    const options = {
      headers: { accept: view === "markdown" ? ACCEPT_MARKDOWN : ACCEPT_HTML },
      beforeRedirect: robots?.assertAllowed.bind(robots),
      cookies,
      intervalMs,
      signal,
    };
    // Converting inside the callback keeps the page within the client's limit of bytes in flight.
    return this.#web.request(url.href, options, (reply) => {
      checkStatus(reply);
      visit.cookies = reply.cookies ?? [];
      return buildPage(reply, view, this.#workers, signal);
    });
  }

  /** Loads the page's own Markdown version, if it is on the same origin and can be read. */
  async #loadMarkdownVersion(
    page: WebPage,
    visit: Visit,
    signal: AbortSignal,
  ): Promise<WebPage | undefined> {
    const target = URL.parse(page.markdownUrl ?? "");
    if (visit.view !== "markdown" || target?.origin !== new URL(page.url).origin) {
      return undefined;
    }
    const alternate = await orToolError(this.#load(target, visit, signal), signal);
    const isUsable =
      !(alternate instanceof ToolError) && alternate.kind === "markdown" && alternate.length > 0;
    return isUsable
      ? { ...alternate, url: page.url, title: page.title || alternate.title, links: page.links }
      : undefined;
  }

  /** Renders a page that only its scripts can draw, if the user has named a browser. */
  async #renderShell(
    shell: WebPage,
    route: string,
    visit: Visit,
    signal: AbortSignal,
  ): Promise<WebPage | undefined> {
    if (!shell.needsBrowser || !this.#renderer) return undefined;
    const robots = visit.byUser ? undefined : this.#robots;
    const url = new URL(route, shell.url);
    const beforeNavigation = robots?.assertAllowed.bind(robots);
    const rendering = this.#renderer.render({ url, beforeNavigation }, signal);
    const outcome = await orToolError(rendering, signal);
    if (outcome instanceof ToolError) {
      if (shell.length === 0) throw outcome;
      const note = `This is only what the page shows without JavaScript. ${outcome.message}`;
      return { ...shell, note, isUncacheable: true };
    }
    const { reply, note } = outcome;
    checkStatus(reply);
    const page = await buildPage(reply, visit.view, this.#workers, signal);
    if (page.length === 0) {
      throw new ToolError("unsupported", `${page.url} has no text, even in a browser. ${note}`, {
        hint: "Use another source.",
      });
    }
    const doubt = page.needsBrowser ? "It still has little text." : page.note;
    return {
      ...page,
      needsBrowser: false,
      note: [note, doubt].filter(Boolean).join(" "),
      isUncacheable: shell.isUncacheable,
    };
  }
}

/** Throws for an HTTP error status, with advice that suits a request for one page. */
function checkStatus(reply: Reply): void {
  const { status, url } = reply;
  const details = { status };
  if (status === 404 || status === 410) {
    throw new ToolError("not_found", `There is no page at ${url.href} (HTTP ${status}).`, {
      hint: "Check the URL, or search for the page.",
      details,
    });
  }
  if (status === 401 || status === 403) {
    throw new ToolError("permission_denied", `${url.host} refused the request (HTTP ${status}).`, {
      hint: "The page needs a login or turns programs away. Use another source.",
      details,
    });
  }
  reply.assertOk();
}
