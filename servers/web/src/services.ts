import type { Setup } from "@org/mcp-shared";
import { HttpClient } from "@org/mcp-shared/http";
import { createGuard } from "./guard/guard.ts";
import type { Options } from "./options.ts";
import { PageReader } from "./pages/reader.ts";
import { Robots } from "./pages/robots.ts";
import { createProviders, type Providers } from "./search/catalog.ts";
import { PageWorkers } from "./workers/pool.ts";

const PAGE_POLICY = { maxBytes: 10 * 1024 * 1024, timeoutSeconds: 20, retries: 1 };

export interface Services {
  providers: Providers;
  pages: PageReader;
  workers: PageWorkers;
  /** A little under a call's deadline, so that a call can still say what it has and what failed. */
  workMs: number;
}

export function createServices(setup: Setup<Options>): Services {
  const { proxyUrl, ignoreRobotsTxt, contact, timeout } = setup.options;
  const product = setup.options.userAgent ?? `mcp-web/${setup.version}`;
  const userAgent = contact ? `${product} (${contact})` : product;
  const http = new HttpClient(setup, { userAgent, proxyUrl });
  const web = http.guarded(createGuard(setup.options), PAGE_POLICY);
  const workers = new PageWorkers();
  const robots = ignoreRobotsTxt ? undefined : new Robots(web, workers, userAgent);
  return {
    providers: createProviders(http, setup.options),
    pages: new PageReader(web, workers, robots),
    workers,
    workMs: timeout * 1000 * 0.9,
  };
}
