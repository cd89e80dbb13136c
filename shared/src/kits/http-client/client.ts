import type * as z from "zod";
import type { Setup } from "../../server/define/server.ts";
import { withDeadline } from "../../util/abort.ts";
import { ToolError } from "../../util/errors.ts";
import { ReplyCache } from "./cache.ts";
import { CoolDowns } from "./circuit-breaker.ts";
import type { NetworkOptions } from "./options.ts";
import { Pacer } from "./rate-limiter.ts";
import { followRedirects } from "./redirects.ts";
import { Reply, type Response, retryAfterMs } from "./reply.ts";
import { DEFAULT_POLICY, firstHop, type HttpRequest, type Policy, relocate } from "./request.ts";
import { withRetries } from "./retries.ts";
import { InFlight } from "./single-flight.ts";
import type { AddressGuard, Hop, Wire } from "./transport.ts";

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

interface Exchange {
  route: Route;
  policy: Policy & Pick<HttpRequest, "beforeRedirect">;
  signal: AbortSignal;
  wire: Wire;
}

/** A server's one way out. It holds the cache, and each provider's pacing and cool-down. */
export class HttpClient {
  readonly #setup: Setup<NetworkOptions>;
  readonly #settings: ClientSettings;
  readonly #pacer: Pacer;
  readonly #coolDowns = new CoolDowns();
  readonly #inFlight = new InFlight<Response>();
  readonly #cache: ReplyCache;

  constructor(setup: Setup<NetworkOptions>, settings: ClientSettings = {}) {
    this.#setup = setup;
    this.#settings = settings;
    this.#pacer = new Pacer(setup.store);
    this.#cache = new ReplyCache(setup.store, setup.secrets);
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
    const { secrets, name, version } = this.#setup;
    const userAgent = this.#settings.userAgent ?? `mcp-${name}/${version}`;
    let loading: Promise<Wire> | undefined;
    const wire = (): Promise<Wire> => {
      const settings = { guard: route.guard, proxyUrl: this.#settings.proxyUrl, secrets };
      loading ??= import("./transport.ts").then(({ Wire }) => new Wire(settings));
      return loading;
    };

    const request: Requester["request"] = async (url, options, read) => {
      const policy = { ...DEFAULT_POLICY, ...route.policy, ...options };
      const hop = firstHop(relocate(new URL(url), route.origin), options, userAgent);
      // With the route in the key, a guarded request never sees what a provider was sent.
      const key = JSON.stringify([route.name, hop, policy.maxBytes, !policy.beforeRedirect]);
      const cached = policy.cacheSeconds > 0 ? await this.#cache.get(key) : undefined;
      const response =
        cached ??
        (await this.#inFlight.join(key, options.signal, async (signal) =>
          this.#exchange({ route, policy, signal, wire: await wire() }, hop),
        ));
      const reply = new Reply(response, route.name ?? response.url.host, secrets);
      try {
        const value = await read(reply);
        if (!cached && reply.ok && policy.cacheSeconds > 0) {
          await this.#cache.set(key, response, policy.cacheSeconds);
        }
        return value;
      } catch (error) {
        if (route.name && policy.coolDownSeconds > 0) {
          this.#coolDowns.noteFailure(route.name, error, policy.coolDownSeconds);
        }
        throw error;
      }
    };
    return {
      request,
      json: <Value>(url: string, schema: z.ZodType<Value>, options: HttpRequest): Promise<Value> =>
        request(url, options, (reply) => reply.json(schema)),
    };
  }

  #exchange({ route, policy, signal, wire }: Exchange, first: Hop): Promise<Response> {
    const send = async (hop: Hop): Promise<Response> => {
      const { host } = hop.url;
      this.#checkOffline(route, hop.url);
      // Providers behind one gateway do not share a limit.
      const lane = { provider: route.name, host };
      if (route.name) this.#coolDowns.check(route.name);
      await this.#pacer.takeTurn(lane, policy.intervalMs, signal);
      // The refusal may have come during the wait.
      if (route.name) this.#coolDowns.check(route.name);
      const deadline = {
        parents: [signal],
        milliseconds: policy.timeoutSeconds * 1000,
        onTimeout: (): ToolError =>
          new ToolError(
            "timeout",
            `${host} did not answer in full within ${policy.timeoutSeconds} s.`,
            { hint: "Try again later, or use another source." },
          ),
      };
      const response = await withDeadline(deadline, (stop) =>
        wire.send(hop, policy.maxBytes, stop),
      );
      const isBusy = response.status === 429 || response.status >= 500;
      if (isBusy) this.#pacer.hold(lane, retryAfterMs(response.headers) ?? 0);
      return response;
    };
    const limits = { host: first.url.host, retries: policy.retries, signal };
    return withRetries(limits, () =>
      followRedirects(first, send, (target) => policy.beforeRedirect?.(target, signal)),
    );
  }

  #checkOffline({ name, guard, origin }: Route, url: URL): void {
    if (!this.#setup.options.offline || guard || url.origin === origin?.origin) return;
    throw new ToolError(
      "not_configured",
      `The server runs with --offline, so ${url.host} was not contacted.`,
      { hint: `Ask the user to remove --offline, or to add --provider-url ${name}=URL.` },
    );
  }
}
