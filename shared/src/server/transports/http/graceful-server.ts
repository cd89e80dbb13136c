import { once } from "node:events";
import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";
import { Server as SocketServer } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf, ToolError } from "../../../util/errors.ts";
import { withoutBrackets } from "../../../util/hostname.ts";

/** Longer than a balancer keeps an idle connection, so that it is never this side that closes one in use. */
const KEEP_ALIVE_MS = 75_000;
const [HEADERS_MS, REQUEST_MS] = [10_000, 30_000];
const MAX_CONNECTIONS = 10_000;
/** How long a kept connection gets for one last request. */
const LINGER_MS = 1000;
const QUIET_TURN_MS = 0.2;

/** An HTTP server that can stop without failing a request. */
export class Listener {
  readonly #server: Server = createServer({
    keepAliveTimeout: KEEP_ALIVE_MS,
    headersTimeout: HEADERS_MS,
    requestTimeout: REQUEST_MS,
    connectionsCheckingInterval: 2000,
  });
  readonly #open = new Set<ServerResponse>();
  #isDraining = false;

  /** Returns the port, which the system chooses if `port` is 0. */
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

  /** Ends the connections that carry no request, without waiting for a last one. */
  dropIdle(): void {
    this.#server.closeIdleConnections();
  }

  /** Takes no new connection, and resolves when the last has ended. */
  async drain(): Promise<void> {
    await this.#untilNoneWaits();
    // The HTTP server's own close would also cut idle connections, on which a request may be under way.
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
   * Closing resets the connections that the system has accepted and we have not, and their senders
   * cannot know that a retry is safe. After a short turn that brought none, there is hardly time for one.
   */
  async #untilNoneWaits(): Promise<void> {
    let hasNew = true;
    this.#server.on("connection", () => {
      hasNew = true;
    });
    const deadline = performance.now() + LINGER_MS;
    for (
      let began = 0;
      (hasNew || performance.now() - began > QUIET_TURN_MS) && began < deadline;
    ) {
      [hasNew, began] = [false, performance.now()];
      await nextTurn();
    }
  }
}
