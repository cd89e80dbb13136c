import { Console } from "node:console";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServer } from "../../protocol/create-server.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { handleShutdown } from "../../runtime/shutdown.ts";
import { ListenStreams } from "./listen-streams.ts";
import { StdioTransport } from "./transport.ts";

/** How long running calls may continue after the host has closed stdin. */
const GRACE_MS = 4000;

/** Serves on stdin and stdout until the host disconnects, and then ends the process. */
export function serveOverStdio<Services>(runtime: Runtime<Services>): void {
  const { log } = runtime;
  // Console output goes to stderr, because one stray `console.log` on stdout would corrupt the
  // protocol.
  globalThis.console = new Console(process.stderr);

  const transport = new StdioTransport(process.stdin, process.stdout);
  const listenStreams = new ListenStreams(runtime, (message) => void transport.write(message));
  transport.onlisten = (acknowledgement): void => void listenStreams.open(acknowledgement);
  transport.oncancel = (id): void => listenStreams.close(id);
  const connection = serveStdio(() => createServer(runtime), {
    transport,
    onerror: (error) => log.warn(error.message),
  });

  const shutDown = handleShutdown(runtime, {
    async finish(): Promise<void> {
      await transport.idle();
      await Promise.all([runtime.close(), connection.close()]);
    },
    signalGraceMs: 0,
    forcedExitMs: 1000,
  });
  transport.ondisconnect = (): void => shutDown(GRACE_MS);

  log.info(`mcp-${runtime.name} ${runtime.version} is serving on stdio`);
}
