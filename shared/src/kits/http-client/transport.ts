import type { LookupAddress } from "node:dns";
import type { LookupFunction } from "node:net";
import { getProxyForUrl } from "proxy-from-env";
import { Agent, type Dispatcher, Pool, ProxyAgent, request } from "undici";
import { ToolError } from "../../util/errors.ts";
import type { Secrets } from "../../util/secrets.ts";
import { ACCEPTED_ENCODINGS, readBody } from "./body.ts";
import type { Response } from "./reply.ts";

/** Resolves a URL's host to the addresses that may be connected to, or throws if there are none. */
export type AddressGuard = (url: URL) => Promise<LookupAddress[]>;

/** One request, with no redirect or retry. */
export interface Hop {
  url: URL;
  method: "GET" | "POST";
  headers: Record<string, string>;
  body: string | undefined;
}

export interface WireSettings {
  guard?: AddressGuard | undefined;
  /** Used in place of `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY`. */
  proxyUrl?: string | undefined;
  secrets: Secrets;
}

/** The connections, and the only module that loads undici. It is imported at the first request. */
export class Wire {
  readonly #settings: WireSettings;
  readonly #direct: Dispatcher;
  readonly #proxies = new Map<string, Dispatcher>();

  constructor(settings: WireSettings) {
    const { guard } = settings;
    this.#settings = settings;
    this.#direct = new Agent({
      // The guard answers the socket's own lookup, so the address checked is the one connected to.
      factory: (origin, options): Pool =>
        new Pool(origin, {
          ...options,
          ...(guard && { connect: { lookup: lookupBy(guard, new URL(origin)) } }),
        }),
    });
  }

  async send(
    { url, method, headers, body }: Hop,
    maxBytes: number,
    signal: AbortSignal,
  ): Promise<Response> {
    // There is no lookup for an IP literal, nor behind a proxy.
    await this.#settings.guard?.(url);
    const response = await request(url, {
      method,
      headers: { "accept-encoding": ACCEPTED_ENCODINGS, ...headers },
      body,
      signal,
      dispatcher: this.#dispatcherFor(url),
    });
    const { statusCode: status } = response;
    // An empty body is no valid gzip, though servers label it so.
    const isEmpty = status === 204 || response.headers["content-length"] === "0";
    const encoding = isEmpty ? "" : String(response.headers["content-encoding"] ?? "");
    try {
      return {
        url,
        status,
        headers: response.headers,
        bytes: await readBody(response.body, encoding, maxBytes),
      };
    } finally {
      response.body.on("error", () => undefined).destroy();
    }
  }

  #dispatcherFor(url: URL): Dispatcher {
    const uri = this.#settings.proxyUrl ?? getProxyForUrl(url.href);
    if (!uri) return this.#direct;
    const proxy = this.#proxies.get(uri) ?? this.#openProxy(uri);
    this.#proxies.set(uri, proxy);
    return proxy;
  }

  #openProxy(uri: string): Dispatcher {
    this.#settings.secrets.addUrlPasswords(uri);
    if (!URL.canParse(uri) || !/^https?:/i.test(uri)) {
      throw new ToolError("not_configured", `The proxy ${uri} is not an http or https URL.`, {
        hint: "Ask the user to correct HTTP_PROXY, HTTPS_PROXY or ALL_PROXY.",
      });
    }
    // Many proxies allow a tunnel to port 443 only, so plain http is forwarded instead.
    return new ProxyAgent({ uri, proxyTunnel: false });
  }
}

function lookupBy(guard: AddressGuard, origin: URL): LookupFunction {
  return (_hostname, { all }, done) => {
    guard(origin).then(
      (addresses) =>
        done(null, all ? addresses : (addresses[0]?.address ?? ""), addresses[0]?.family),
      (error: Error) => done(error, ""),
    );
  };
}
