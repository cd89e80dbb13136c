import { catchFaults } from "../faults.ts";
import { parseAddress } from "../options/serving.ts";
import type { Runtime } from "../runtime.ts";
import { Endpoint } from "./endpoint.ts";
import { checkExposure } from "./exposure.ts";
import { Listener } from "./listener.ts";

/** How long replies and clean-up may take once the calls have been stopped. */
const FORCED_EXIT_MS = 3000;

/** Serves Streamable HTTP until a signal comes, then finishes its calls and ends the process. */
export async function serveOverHttp<Services>(
  runtime: Runtime<Services>,
  address: string,
): Promise<void> {
  const { log, options } = runtime;
  const { host, port } = parseAddress(address);
  for (const warning of checkExposure(host, options)) log.warn(warning);
  const listener = new Listener();
  const url = `http://${host}:${await listener.listen(host, port)}/mcp`;
  const endpoint = new Endpoint(runtime, url);
  listener.onRequest((request, response) => void endpoint.handle(request, response));

  let isDraining = false;
  const drain = async (): Promise<void> => {
    log.info("Draining");
    await Promise.all([listener.drain(), endpoint.drain()]);
    await runtime.close();
    process.exit();
  };
  const shutDown = (graceMs: number): void => {
    setTimeout(() => runtime.stopCalls(), graceMs);
    setTimeout(() => process.exit(), graceMs + FORCED_EXIT_MS);
    if (!isDraining) void drain();
    isDraining = true;
  };
  // The first signal gives every call its full time, and a second does not wait.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => shutDown(isDraining ? 0 : (options.timeout + 2) * 1000));
  }
  catchFaults(log, () => shutDown(0));

  log.info(`mcp-${runtime.name} ${runtime.version} is serving on ${url}`, { url });
}
