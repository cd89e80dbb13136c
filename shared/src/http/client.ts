import { LRUCache } from "lru-cache";
import type * as z from "zod";
import { withDeadline } from "../abort.ts";
import type { Setup } from "../define/server.ts";
import { ToolError } from "../errors.ts";
import { InFlight } from "./in-flight.ts";
import type { NetworkOptions } from "./options.ts";
import { Pacer } from "./pacer.ts";
import { followRedirects } from "./redirects.ts";
import { Reply, type Response, retryAfterMs } from "./reply.ts";
import { withRetries } from "./retries.ts";
import type { AddressGuard, Hop, Wire } from "./wire.ts";

const CACHE_BYTES = 32 * 1024 * 1024;
const CACHE_ENTRIES = 1000;

/** How requests behave. A provider sets its own, and one request can differ again. */
export interface Policy {
  /** The least time between two requests to one host. */
  intervalMs: number;
  /** How long a successful reply is reused. */
  cacheSeconds: number;
  /** The time for one attempt, its body included. */
  timeoutSeconds: number;
  retries: number;
  /** The limit of a body, once decompressed. */
  maxBytes: number;
}

const DEFAULT_POLICY: Policy = {
  intervalMs: 0,
  cacheSeconds: 0,
  timeoutSeconds: 15,
  retries: 2,
  maxBytes: 16 * 1024 * 1024,
};

/** A request. It may be repeated, merged and cached, so it must not change anything. */
export interface HttpRequest extends Partial<Policy> {
  signal: AbortSignal;
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string>;
  /** Makes it a POST: of a form for `URLSearchParams`, and else of JSON. */
  body?: URLSearchParams | Record<string, unknown>;
}

export interface Requester {
  /** Hands the reply, of any status, to `read`. A reply that `read` throws on is never cached. */
  request<Value>(
    url: string,
    request: HttpRequest,
    read: (reply: Reply) => Value | Promise<Value>,
  ): Promise<Value>;
  /** The JSON of a successful reply, checked against `schema`. */
  json<Value>(url: string, schema: z.ZodType<Value>, request: HttpRequest): Promise<Value>;
}

export interface ClientSettings {
  userAgent?: string | undefined;
  proxyUrl?: string | undefined;
}

/** What sets one requester apart from another. */
interface Route {
  /** A provider's name. Without one, errors name the host. */
  name?: string;
  policy: Partial<Policy>;
  guard?: AddressGuard;
  /** Replaces the origin of every address. */
  origin?: URL | undefined;
}

/** A server's one way out. Its requesters share a cache and the pacing of each host. */
export class HttpClient {
  readonly #setup: Setup<NetworkOptions>;
  readonly #settings: ClientSettings;
  readonly #pacer = new Pacer();
  readonly #inFlight = new InFlight<Response>();
  readonly #cache = new LRUCache<string, Response>({
    max: CACHE_ENTRIES,
    maxSize: CACHE_BYTES,
    sizeCalculation: (response, key): number => response.bytes.length + key.length,
  });

  constructor(setup: Setup<NetworkOptions>, settings: ClientSettings = {}) {
    this.#setup = setup;
    this.#settings = settings;
  }

  /** For a provider's fixed addresses. It obeys `--provider-url` and `--offline`. */
  provider(name: string, policy: Partial<Policy> = {}): Requester {
    const replacement = this.#setup.options.providerUrl.findLast(
      ({ provider }) => provider === name,
    );
    return this.#requester({ name, policy, origin: replacement && new URL(replacement.url) });
  }

  /** For addresses that a caller chose. `guard` alone decides, at every hop, `--offline` included. */
  guarded(guard: AddressGuard, policy: Partial<Policy> = {}): Requester {
    return this.#requester({ policy, guard });
  }

  #requester(route: Route): Requester {
    const { secrets } = this.#setup;
    let loading: Promise<Wire> | undefined;
    const wire = (): Promise<Wire> => {
      const settings = { guard: route.guard, proxyUrl: this.#settings.proxyUrl, secrets };
      loading ??= import("./wire.ts").then(({ Wire }) => new Wire(settings));
      return loading;
    };

    const request: Requester["request"] = async (url, options, read) => {
      const policy = { ...DEFAULT_POLICY, ...route.policy, ...options };
      const hop = this.#firstHop(relocate(new URL(url), route.origin), options);
      // With the route in the key, a guarded request never sees what a provider was sent.
      const key = JSON.stringify([route.name, hop, policy.maxBytes]);
      const cached = policy.cacheSeconds > 0 ? this.#cache.get(key) : undefined;
      const response =
        cached ??
        (await this.#inFlight.join(key, options.signal, async (signal) =>
          this.#exchange({ route, policy, signal, wire: await wire() }, hop),
        ));
      const reply = new Reply(response, route.name ?? response.url.host, secrets);
      const value = await read(reply);
      if (!cached && reply.ok && policy.cacheSeconds > 0) {
        this.#cache.set(key, response, { ttl: Math.ceil(policy.cacheSeconds * 1000) });
      }
      return value;
    };
    return {
      request,
      json: <Value>(url: string, schema: z.ZodType<Value>, options: HttpRequest): Promise<Value> =>
        request(url, options, (reply) => reply.json(schema)),
    };
  }

  #firstHop(url: URL, { query = {}, headers = {}, body }: HttpRequest): Hop {
    const { name, version } = this.#setup;
    for (const [key, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }
    const isForm = body instanceof URLSearchParams;
    return {
      url,
      method: body ? "POST" : "GET",
      headers: {
        "user-agent": this.#settings.userAgent ?? `mcp-${name}/${version}`,
        ...(body && {
          "content-type": isForm ? "application/x-www-form-urlencoded" : "application/json",
        }),
        ...Object.fromEntries(
          Object.entries(headers).map(([key, value]) => [key.toLowerCase(), value]),
        ),
      },
      body: body && (isForm ? body.toString() : JSON.stringify(body)),
    };
  }

  #exchange(
    {
      route,
      policy,
      signal,
      wire,
    }: { route: Route; policy: Policy; signal: AbortSignal; wire: Wire },
    first: Hop,
  ): Promise<Response> {
    const send = async (hop: Hop): Promise<Response> => {
      const { host } = hop.url;
      this.#checkOffline(route, hop.url);
      await this.#pacer.takeTurn(host, policy.intervalMs, signal);
      const deadline = {
        parents: [signal],
        milliseconds: policy.timeoutSeconds * 1000,
        onTimeout: (): ToolError =>
          new ToolError(
            "timeout",
            `${host} did not answer in full within ${policy.timeoutSeconds} s.`,
            {
              hint: "Try again later, or use another source.",
            },
          ),
      };
      const response = await withDeadline(deadline, (stop) =>
        wire.send(hop, policy.maxBytes, stop),
      );
      const isBusy = response.status === 429 || response.status >= 500;
      if (isBusy) this.#pacer.hold(host, retryAfterMs(response.headers) ?? 0);
      return response;
    };
    const limits = { host: first.url.host, retries: policy.retries, signal };
    return withRetries(limits, () => followRedirects(first, send));
  }

  #checkOffline({ name, guard, origin }: Route, url: URL): void {
    if (!this.#setup.options.offline || guard || url.origin === origin?.origin) return;
    throw new ToolError(
      "not_configured",
      `The server runs with --offline, so ${url.host} was not contacted.`,
      {
        hint: `Ask the user to remove --offline, or to add --provider-url ${name}=URL.`,
      },
    );
  }
}

/** Moves `url` to another origin, below any path that it has. */
function relocate(url: URL, origin: URL | undefined): URL {
  if (!origin) return url;
  const moved = new URL(origin);
  moved.pathname = origin.pathname.replace(/\/$/, "") + url.pathname;
  moved.search = url.search;
  return moved;
}
