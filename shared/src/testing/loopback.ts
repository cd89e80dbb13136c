import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface RecordedRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface PlannedReply {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
  json?: unknown;
}

/** Returns the reply to send. It may instead write to `response` itself and return nothing. */
export type Responder = (
  request: RecordedRequest,
  response: ServerResponse,
) => PlannedReply | undefined | Promise<PlannedReply | undefined>;

export interface Loopback {
  /** The origin, such as `http://127.0.0.1:41234`. */
  origin: string;
  /** The host and port, such as `127.0.0.1:41234`. */
  host: string;
  requests: RecordedRequest[];
}

/**
 * Starts a real HTTP server on loopback for the current test, and records its requests.
 *
 * @example
 * const api = await serveLoopback(() => ({ json: { price: 3 } }));
 * const host = await launch("stock", { args: ["--provider-url", `yahoo=${api.origin}`] });
 */
export async function serveLoopback(respond: Responder): Promise<Loopback> {
  const requests: RecordedRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "GET", headers } = incoming;
    const url = new URL(incoming.url ?? "/", `http://${headers.host}`);
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    const reply = await respond(request, response);
    if (!reply) return;
    const isJson = reply.json !== undefined;
    response.writeHead(reply.status ?? 200, {
      ...(isJson && { "content-type": "application/json" }),
      ...reply.headers,
    });
    response.end(isJson ? JSON.stringify(reply.json) : reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const address = server.address();
  const host = `127.0.0.1:${typeof address === "object" && address?.port}`;
  return { origin: `http://${host}`, host, requests };
}
