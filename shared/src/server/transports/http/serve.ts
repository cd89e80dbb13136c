import type { CommonOptions } from "../../options/common.ts";
import { parseAddress } from "../../options/serving.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { arrangeShutdown } from "../../runtime/shutdown.ts";
import { Endpoint } from "./endpoint.ts";
import { Listener } from "./graceful-server.ts";
import { checkExposure } from "./security-options.ts";

/** Serves Streamable HTTP until a signal comes, then finishes its calls and ends the process. */
export async function serveOverHttp<Services>(
  address: string,
  options: CommonOptions,
  start: () => Promise<Runtime<Services>>,
): Promise<void> {
  const { host, port } = parseAddress(address);
  const warnings = checkExposure(host, options);
  const runtime = await start();
  const { log } = runtime;
  for (const warning of warnings) log.warn(warning);

  const listener = new Listener();
  const boundPort = await listener.listen(host, port).catch(async (error: unknown) => {
    await runtime.close();
    throw error;
  });
  const url = `http://${host}:${boundPort}/mcp`;
  const endpoint = new Endpoint(runtime, url);
  listener.onRequest((request, response) => void endpoint.handle(request, response));

  runtime.stopping.addEventListener("abort", () => listener.dropIdle());
  arrangeShutdown(runtime, {
    async finish(): Promise<void> {
      log.info("Draining");
      await Promise.all([listener.drain(), endpoint.drain()]);
      await runtime.close();
    },
    // Every call gets its full time.
    signalGraceMs: (options.timeout + 2) * 1000,
    forcedExitMs: 3000,
  });

  log.info(`mcp-${runtime.name} ${runtime.version} is serving on ${url}`, { url });
}
