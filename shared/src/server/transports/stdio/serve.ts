import { Console } from "node:console";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServer } from "../../protocol/create-server.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { arrangeShutdown } from "../../runtime/shutdown.ts";
import { Listens } from "./subscriptions.ts";
import { StdioTransport } from "./transport.ts";

/** How long running calls may go on after the host has closed stdin. */
const GRACE_MS = 4000;

/** Serves on stdin and stdout until the host goes, and then ends the process. */
export function serveOverStdio<Services>(runtime: Runtime<Services>): void {
  const { log } = runtime;
  // One stray `console.log` in a tool or a dependency would corrupt the protocol.
  globalThis.console = new Console(process.stderr);

  const transport = new StdioTransport(process.stdin, process.stdout);
  const listens = new Listens(runtime, (message) => void transport.write(message));
  transport.onlisten = (acknowledgement): void => void listens.open(acknowledgement);
  transport.oncancel = (id): void => listens.close(id);
  const connection = serveStdio(() => createServer(runtime), {
    transport,
    onerror: (error) => log.warn(error.message),
  });

  const shutDown = arrangeShutdown(runtime, {
    async finish(): Promise<void> {
      await transport.idle();
      await Promise.all([runtime.close(), connection.close()]);
    },
    signalGraceMs: 0,
    forcedExitMs: 1000,
  });
  transport.onhangup = (): void => shutDown(GRACE_MS);

  log.info(`mcp-${runtime.name} ${runtime.version} is serving on stdio`);
}
