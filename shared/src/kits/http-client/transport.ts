// This module imports undici's parts, because its main file also loads fetch, WebSocket, mocks and
// Node's own copy of undici. That doubles the time to load it, and takes 6 MB.
/// <reference path="./undici-parts.d.ts" />
import type { LookupAddress } from "node:dns";
import { once } from "node:events";
import type { IncomingHttpHeaders } from "node:http";
import { connect, type LookupFunction } from "node:net";
import { unescape as unescapePercent } from "node:querystring";
import { type Duplex, Readable } from "node:stream";
import { getProxyForUrl } from "proxy-from-env";
import api from "undici/lib/api/index.js";
import Agent from "undici/lib/dispatcher/agent.js";
import Client from "undici/lib/dispatcher/client.js";
import Dispatcher from "undici/lib/dispatcher/dispatcher.js";
import Pool from "undici/lib/dispatcher/pool.js";
import ProxyAgent from "undici/lib/dispatcher/proxy-agent.js";
import { ToolError } from "../../util/errors.ts";
import type { Secrets } from "../../util/secrets.ts";
import { ACCEPTED_ENCODINGS, MAX_HEADER_BYTES, readBody } from "./body.ts";
import type { Lease } from "./memory-budget.ts";
import type { Response } from "./reply.ts";

// A dispatcher has no `request` or `connect` method until undici's main file adds them in this way.
Object.assign(Dispatcher.prototype, api);

/** This is more than undici buffers of a body that is paused. */
const EAGER_END_BYTES = 256 * 1024;

/** Resolves a URL's host to the addresses that are allowed, or throws if no address is allowed. */
export type AddressGuard = (url: URL) => Promise<LookupAddress[]>;

/** A single request, without redirects or retries. */
export interface RawRequest {
  url: URL;
  method: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE";
  headers: Record<string, string>;
  body: string | undefined;
}

interface StreamedMessage {
  headers: IncomingHttpHeaders;
  body: AsyncIterable<Buffer>;
}

interface RelayedRequest extends Pick<StreamedMessage, "headers"> {
  url: URL;
  method: string;
  body: StreamedMessage["body"] | undefined;
}

/** Passes another program's traffic on unchanged, to the hosts that the guard allows. */
export interface Relay {
  forward(
    request: RelayedRequest,
    signal: AbortSignal,
  ): Promise<StreamedMessage & { status: number }>;
  /** Opens a TCP connection to the host and port of an https URL. */
  tunnel(url: URL, signal: AbortSignal): Promise<Duplex>;
}

export interface TransportSettings {
  guard?: AddressGuard | undefined;
  /** A proxy that overrides `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY`. Empty means none. */
  proxyUrl?: string | undefined;
  secrets: Secrets;
}

/**
 * Holds the connections. Only this module loads undici, and it is imported at the first request.
 */
export class Transport implements Relay {
  readonly #settings: TransportSettings;
  readonly #direct: Dispatcher;
  readonly #proxies = new Map<string, Dispatcher>();

  constructor(settings: TransportSettings) {
    const { guard } = settings;
    this.#settings = settings;
    this.#direct = new Agent({
      // The guard does the socket's DNS lookup, so the socket connects to the very address that was
      // checked.
      factory: (origin, options): Pool =>
        new Pool(origin, {
          ...options,
          maxHeaderSize: MAX_HEADER_BYTES,
          ...(guard && { connect: { lookup: guardedLookup(guard, new URL(origin)) } }),
        }),
    });
  }

  async send(
    { url, method, headers, body }: RawRequest,
    maxBytes: number,
    lease: Lease,
    signal: AbortSignal,
  ): Promise<Response> {
    // The guard also runs here, because the socket makes no lookup for an IP address or behind a
    // proxy.
    await this.#settings.guard?.(url);
    const response = await this.#request(url, {
      method,
      headers: { "accept-encoding": ACCEPTED_ENCODINGS, ...headers },
      body,
      signal,
    });
    const { statusCode: status } = response;
    // Servers label an empty body as gzip too, but it is not valid gzip.
    const length = Number(response.headers["content-length"]);
    const isEmpty = status === 204 || length === 0 || method === "HEAD";
    const encoding = isEmpty ? "" : String(response.headers["content-encoding"] ?? "");
    try {
      return {
        url,
        status,
        headers: response.headers,
        bytes: await readBody(withEagerEnd(response.body, length), encoding, maxBytes, lease),
      };
    } finally {
      response.body.on("error", () => undefined).destroy();
    }
  }

  async forward(
    { url, method, headers, body }: RelayedRequest,
    signal: AbortSignal,
  ): Promise<StreamedMessage & { status: number }> {
    await this.#settings.guard?.(url);
    const response = await this.#request(url, {
      method,
      headers,
      body: body && Readable.from(body, { objectMode: false }),
      signal,
    });
    // An abort must not throw from a body that nobody reads any more.
    response.body.on("error", () => undefined);
    const length = Number(response.headers["content-length"]);
    return {
      status: response.statusCode,
      headers: response.headers,
      body: withEagerEnd(response.body, length),
    };
  }

  async tunnel(url: URL, signal: AbortSignal): Promise<Duplex> {
    const { guard } = this.#settings;
    await guard?.(url);
    const port = Number(url.port || 443);
    const proxy = this.#proxyFor(url);
    if (proxy) return tunnelThrough(new URL(proxy), `${url.hostname}:${port}`, signal);
    const host = url.hostname.replace(/^\[|\]$/g, "");
    const socket = connect({ host, port, signal, lookup: guard && guardedLookup(guard, url) });
    await once(socket, "connect");
    return socket;
  }

  #request(
    url: URL,
    options: Omit<Dispatcher.RequestOptions, "origin" | "path">,
  ): Promise<Dispatcher.ResponseData> {
    const target = { origin: url.origin, path: url.pathname + url.search };
    return this.#dispatcherFor(url).request({ ...options, ...target });
  }

  #dispatcherFor(url: URL): Dispatcher {
    const uri = this.#proxyFor(url);
    if (!uri) return this.#direct;
    const proxy = this.#proxies.get(uri) ?? openProxy(uri);
    this.#proxies.set(uri, proxy);
    return proxy;
  }

  #proxyFor(url: URL): string | undefined {
    const uri = this.#settings.proxyUrl ?? getProxyForUrl(url.href);
    if (!uri) return undefined;
    this.#settings.secrets.addUrlPasswords(uri);
    if (!URL.canParse(uri) || !/^https?:/i.test(uri)) {
      throw new ToolError("not_configured", `The proxy ${uri} is not an http or https URL.`, {
        hint: "Ask the user to correct HTTP_PROXY, HTTPS_PROXY or ALL_PROXY.",
      });
    }
    return uri;
  }
}

function openProxy(uri: string): Dispatcher {
  // Many proxies allow a tunnel only to port 443, so plain HTTP is forwarded without a tunnel.
  return new ProxyAgent({
    uri,
    proxyTunnel: false,
    factory: (origin, options): Pool =>
      new Pool(origin, { ...options, maxHeaderSize: MAX_HEADER_BYTES }),
  });
}

async function tunnelThrough(proxy: URL, authority: string, signal: AbortSignal): Promise<Duplex> {
  const login = unescapePercent(`${proxy.username}:${proxy.password}`);
  const headers = {
    host: authority,
    ...(proxy.username && {
      "proxy-authorization": `Basic ${Buffer.from(login).toString("base64")}`,
    }),
  };
  const client = new Client(proxy.origin);
  try {
    const { statusCode, socket } = await client.connect({ path: authority, headers, signal });
    if (statusCode === 200) return socket;
    socket.destroy();
    throw new ToolError("upstream_unavailable", `The proxy answered with HTTP ${statusCode}.`);
  } finally {
    await client.close();
  }
}

/**
 * Reads the end of a body without pausing. If undici is paused on the last chunk when the host closes
 * the connection, it reports the complete body as broken off.
 */
async function* withEagerEnd(body: AsyncIterable<Buffer>, length: number): AsyncGenerator<Buffer> {
  const lastChunks: Buffer[] = [];
  let remaining = length;
  for await (const chunk of body) {
    remaining -= chunk.length;
    if (remaining <= EAGER_END_BYTES) lastChunks.push(chunk);
    else yield chunk;
  }
  yield* lastChunks;
}

function guardedLookup(guard: AddressGuard, origin: URL): LookupFunction {
  return (_hostname, { all }, done) => {
    guard(origin).then(
      (addresses) =>
        done(null, all ? addresses : (addresses[0]?.address ?? ""), addresses[0]?.family),
      (error: Error) => done(error, ""),
    );
  };
}
