import { once } from "node:events";
import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";
import { Server as SocketServer } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf, ToolError } from "../../../util/errors.ts";
import { withoutBrackets } from "../../../util/hostname.ts";

/**
 * This is longer than a load balancer keeps an idle connection, so the server never closes one that
 * the balancer is about to use.
 */
const KEEP_ALIVE_MS = 75_000;
const HEADERS_MS = 10_000;
const REQUEST_MS = 30_000;
const MAX_CONNECTIONS = 10_000;
/** At shutdown, an idle connection stays open this long, in case a last request is on its way. */
const LINGER_MS = 1000;
/**
 * A turn of the event loop that is shorter than this leaves almost no time for a new connection to
 * arrive.
 */
const QUIET_TURN_MS = 0.2;

/** An HTTP server that can shut down without failing a request. */
export class GracefulServer {
  readonly #server: Server = createServer({
    keepAliveTimeout: KEEP_ALIVE_MS,
    headersTimeout: HEADERS_MS,
    requestTimeout: REQUEST_MS,
    connectionsCheckingInterval: 2000,
  });
  readonly #open = new Set<ServerResponse>();
  #isDraining = false;

  /** Returns the port. The system chooses a free port if `port` is 0. */
  async listen(host: string, port: number): Promise<number> {
    this.#server.maxConnections = MAX_CONNECTIONS;
    await once(this.#server.listen(port, withoutBrackets(host)), "listening").catch(
      (error: unknown) => {
        throw new ToolError("conflict", `Cannot listen on ${host}:${port}: ${messageOf(error)}.`, {
          hint: "Give --http a free port, and an address of this machine.",
        });
      },
    );
    const address = this.#server.address();
    return typeof address === "object" && address ? address.port : port;
  }

  onRequest(handle: RequestListener): void {
    this.#server.on("request", (request, response) => {
      if (this.#isDraining) response.setHeader("connection", "close");
      this.#open.add(response);
      response.once("close", () => this.#open.delete(response));
      handle(request, response);
    });
  }

  /** Closes the idle connections at once, without waiting for a last request. */
  dropIdle(): void {
    this.#server.closeIdleConnections();
  }

  /** Stops accepting connections, and resolves when the last connection has ended. */
  async drain(): Promise<void> {
    await this.#waitForEmptyBacklog();
    // This calls `net.Server.close`, because `http.Server.close` also cuts idle connections, on
    // which a request may be arriving.
    const closed = new Promise((resolve) =>
      SocketServer.prototype.close.call(this.#server, resolve),
    );
    this.#isDraining = true;
    for (const response of this.#open) {
      if (!response.headersSent) response.setHeader("connection", "close");
    }
    const sweep = setInterval(() => this.dropIdle(), LINGER_MS);
    await closed;
    clearInterval(sweep);
  }

  /**
   * Waits until the system's queue of new connections is empty. Closing the server resets the
   * connections in that queue, and their clients cannot know that a retry is safe. The queue counts
   * as empty after a short turn of the event loop in which no connection arrived.
   */
  async #waitForEmptyBacklog(): Promise<void> {
    let hasNewConnection = false;
    this.#server.on("connection", () => {
      hasNewConnection = true;
    });
    const deadline = performance.now() + LINGER_MS;
    while (performance.now() < deadline) {
      hasNewConnection = false;
      const turnStart = performance.now();
      await nextTurn();
      if (!hasNewConnection && performance.now() - turnStart <= QUIET_TURN_MS) return;
    }
  }
}
