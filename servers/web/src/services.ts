import type { Arguments, Setup } from "@org/mcp-shared";
import { HttpClient } from "@org/mcp-shared/http";
import { createGuard } from "./guard/guard.ts";
import type { options } from "./options.ts";
import { PageReader } from "./pages/reader.ts";
import { Robots } from "./pages/robots.ts";
import { createProviders } from "./search/catalog.ts";
import type { SearchProvider } from "./search/provider.ts";
import { PageWorkers } from "./workers/pool.ts";

const PAGE_POLICY = { maxBytes: 10 * 1024 * 1024, timeoutSeconds: 20, retries: 1 };

export interface Services {
  /** In the order of failover. */
  providers: SearchProvider[];
  pages: PageReader;
}

export function createServices(setup: Setup<Arguments<typeof options>>): Services {
  const { providers, proxyUrl, ignoreRobotsTxt } = setup.options;
  const userAgent = setup.options.userAgent ?? `mcp-web/${setup.version}`;
  const http = new HttpClient(setup, { userAgent, proxyUrl });
  const web = http.guarded(createGuard(setup.options), PAGE_POLICY);
  const workers = new PageWorkers();
  const robots = ignoreRobotsTxt ? undefined : new Robots(web, workers, userAgent);
  return {
    providers: createProviders(providers, http),
    pages: new PageReader(web, workers, robots),
  };
}
