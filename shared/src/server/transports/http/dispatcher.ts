import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { createMcpHandler, type McpHttpHandler } from "@modelcontextprotocol/server";
import type { JsonObject } from "../../../util/json.ts";
import { createServer } from "../../protocol/create-server.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { Listens } from "./subscriptions.ts";

/** Hands an admitted message to the SDK, which makes a server for that one request. */
export class Exchanges<Services> {
  readonly #calls: McpHttpHandler;
  /** A handler of their own, so that streams can be ended while calls go on. */
  readonly #streams: McpHttpHandler;
  readonly #listens: Listens<Services>;
  readonly #runtimes = new WeakMap<object, Runtime<Services>>();

  constructor(runtime: Runtime<Services>) {
    const handler = (): McpHttpHandler =>
      createMcpHandler(
        ({ era, requestInfo }) => {
          const own = requestInfo && this.#runtimes.get(requestInfo);
          if (!own) throw new Error("The SDK asked for a server outside a request.");
          return createServer(own, { canNotify: era === "modern" });
        },
        { onerror: (error) => runtime.log.debug(error.message) },
      );
    [this.#calls, this.#streams] = [handler(), handler()];
    this.#listens = new Listens(runtime, (uri) => this.#streams.notify.resourceUpdated(uri));
  }

  /** `runtime` is the server as this caller may see it. */
  async serve(
    runtime: Runtime<Services>,
    message: JsonObject,
    incoming: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const isStream = message.method === "subscriptions/listen";
    if (isStream) await this.#listens.open(message, response);
    if (response.destroyed) return;

    // Hanging up is how a client cancels.
    const hangUp = new AbortController();
    response.once("close", () => response.writableFinished || hangUp.abort());
    const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]);
    // The SDK's Node adapter would serialise the message once more, for a body that nobody reads.
    const request = new Request("http://localhost/mcp", {
      method: "POST",
      headers,
      signal: hangUp.signal,
    });
    this.#runtimes.set(request, runtime);
    // The request's signal follows ours only for as long as the request is held.
    response.once("close", () => this.#runtimes.delete(request));
    await send(
      await (isStream ? this.#streams : this.#calls).fetch(request, { parsedBody: message }),
      response,
    );
  }

  endStreams(): Promise<void> {
    return this.#streams.close();
  }
}

async function send(reply: Response, response: ServerResponse): Promise<void> {
  response.statusCode = reply.status;
  for (const [name, value] of reply.headers) {
    if (name !== "connection") response.setHeader(name, value);
  }
  if (reply.body && reply.headers.get("content-type") === "text/event-stream") {
    response.flushHeaders();
    // It fails only when the client has gone.
    await pipeline(reply.body, response).catch(() => undefined);
  } else {
    response.end(Buffer.from(await reply.arrayBuffer()));
  }
}
