import type { CommonOptions } from "../../options/common.ts";
import { parseAddress } from "../../options/common.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { handleShutdown } from "../../runtime/shutdown.ts";
import { Endpoint } from "./endpoint.ts";
import { GracefulServer } from "./graceful-server.ts";
import { checkSecurityOptions } from "./security-options.ts";

/**
 * Serves Streamable HTTP until a signal arrives. It then finishes the running calls and ends the
 * process.
 */
export async function serveOverHttp<Services>(
  address: string,
  options: CommonOptions,
  start: () => Promise<Runtime<Services>>,
): Promise<void> {
  const { host, port } = parseAddress(address);
  const warnings = checkSecurityOptions(host, options);
  const runtime = await start();
  const { log } = runtime;
  for (const warning of warnings) log.warn(warning);

  const httpServer = new GracefulServer();
  const boundPort = await httpServer.listen(host, port).catch(async (error: unknown) => {
    await runtime.close();
    throw error;
  });
  const url = `http://${host}:${boundPort}/mcp`;
  const endpoint = new Endpoint(runtime, url);
  httpServer.onRequest((request, response) => void endpoint.handle(request, response));

  runtime.stopping.addEventListener("abort", () => httpServer.dropIdle());
  handleShutdown(runtime, {
    async finish(): Promise<void> {
      log.info("Draining");
      await Promise.all([httpServer.drain(), endpoint.drain()]);
      await runtime.close();
    },
    // The grace period is longer than the call timeout, so that no call is cut short.
    signalGraceMs: (options.timeout + 2) * 1000,
    forcedExitMs: 3000,
  });

  log.info(`mcp-${runtime.name} ${runtime.version} is serving on ${url}`, { url });
}
